// A target that Clang has not heard of gets its default ABI: vectors by value, and aggregates
// through memory. That is the ABI of docs/abi.md.
#include "target/frontend/URISCTargetInfo.h"

#include "target/frontend/frontend.h"
#include "target/options.h"

#include <clang/Basic/Builtins.h>
#include <clang/Basic/MacroBuilder.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace {

// TargetInfo::TargetOpts is private, and only Clang's closed list of targets sets it. An explicit
// instantiation may name a private member, which gives us a pointer to it.
using OptionsMember = TargetOptions *TargetInfo::*;
OptionsMember optionsMember();
template <OptionsMember member> struct ExposeOptions {
    friend OptionsMember optionsMember() { return member; }
};
template struct ExposeOptions<&TargetInfo::TargetOpts>;

// In the order of clang::LangAS. The generic space and those of other languages are private.
constexpr LangASMap addressSpaces = {ADDRESS_SPACE_PRIVATE, ADDRESS_SPACE_GLOBAL,
                                     ADDRESS_SPACE_LOCAL, ADDRESS_SPACE_CONSTANT};

#define TEN_REGISTERS(prefix)                                                                      \
    prefix "0", prefix "1", prefix "2", prefix "3", prefix "4", prefix "5", prefix "6",            \
        prefix "7", prefix "8", prefix "9"
#define REGISTER_FILE(prefix)                                                                      \
    TEN_REGISTERS(prefix), TEN_REGISTERS(prefix "1"), TEN_REGISTERS(prefix "2"), prefix "30",      \
        prefix "31"

constexpr const char *registerNames[] = {REGISTER_FILE("r"), REGISTER_FILE("v")};
constexpr TargetInfo::GCCRegAlias registerAliases[] = {
    {{"fp"}, "r13"}, {{"lr"}, "r14"}, {{"sp"}, "r15"}};

constexpr unsigned stackAlignBits = 128;

class URISCTargetInfo final : public TargetInfo {
public:
    explicit URISCTargetInfo(TargetOptions &options) : TargetInfo(llvm::Triple(TARGET_TRIPLE))
    {
        this->*optionsMember() = &options;
        BigEndian = false; // Clang takes an architecture that it does not know for big-endian
        resetDataLayout(TARGET_DATA_LAYOUT);
        SizeType = UnsignedInt;
        PtrDiffType = IntPtrType = SignedInt;
        WIntType = UnsignedInt;
        SuitableAlign = MaxVectorAlign = stackAlignBits;
        MaxAtomicPromoteWidth = MaxAtomicInlineWidth = 64;
        AddrSpaceMap = &addressSpaces;
        UseAddrSpaceMapMangling = true;
    }

    void adjust(DiagnosticsEngine &diagnostics, LangOptions &language,
                const TargetInfo *auxiliary) override
    {
        TargetInfo::adjust(diagnostics, language, auxiliary);
        // An OpenCL vector is aligned to its size, so that structures match the host's.
        if (language.OpenCL)
            MaxVectorAlign = 0;
    }

    void getTargetDefines(const LangOptions &language, MacroBuilder &macros) const override
    {
        macros.defineMacro("__urisc__");
        macros.defineMacro("__IEEE_LITTLE_ENDIAN"); // newlib's headers ask for it
        for (const char *size : {"1", "2", "4", "8"})
            macros.defineMacro(llvm::Twine("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_") + size);
        if (language.OpenCL) {
            macros.defineMacro("__OPENCL_VERSION__", "300");
            macros.defineMacro("__IMAGE_SUPPORT__");
            // So that vload4 and the like keep a pointer's space, where it could become generic.
            macros.defineMacro("__opencl_c_named_address_space_builtins");
        }
    }

    void setSupportedOpenCLOpts() override
    {
        for (const llvm::StringRef name :
             llvm::split(FRONTEND_OPENCL_EXTENSIONS
                         " " FRONTEND_OPENCL_FEATURES " " FRONTEND_ONE_CORE_EXTENSIONS
                         " " FRONTEND_ONE_CORE_FEATURES " cl_clang_storage_class_specifiers",
                         ' '))
            getSupportedOpenCLOpts()[name] = true;
    }

    bool validateAsmConstraint(const char *&name, ConstraintInfo &info) const override
    {
        if (*name != 'v')
            return false;
        info.setAllowsRegister();
        return true;
    }

    llvm::SmallVector<Builtin::InfosShard> getTargetBuiltins() const override { return {}; }
    BuiltinVaListKind getBuiltinVaListKind() const override { return CharPtrBuiltinVaList; }
    std::string_view getClobbers() const override { return ""; }
    ArrayRef<const char *> getGCCRegNames() const override { return registerNames; }
    ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return registerAliases; }
    bool isCLZForZeroUndef() const override { return false; }
    bool hasBitIntType() const override { return true; }
};

} // namespace

TargetInfo *slotwise::createURISCTargetInfo(TargetOptions &options)
{
    return new URISCTargetInfo(options);
}
