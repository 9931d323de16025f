// Keeps LLVM's loop vectorizer away from the loops that it would get wrong.
#pragma once

namespace llvm {
class PassBuilder;
}

namespace llvm::URISC {

// Adds the pass to the default pipelines, and offers it as "guard-loop-vectorizer".
void registerVectorizerGuard(PassBuilder &builder);

} // namespace llvm::URISC
