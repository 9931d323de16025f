// Conveniences over LLVM's C API, for every pass that reads or builds IR.
#pragma once

#include "support/array.h"
#include "support/error.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdint.h>

C_LINKAGE_BEGIN

typedef ARRAY(LLVMValueRef) ValueArray;
typedef ARRAY(LLVMBasicBlockRef) BlockArray;
typedef ARRAY(LLVMTypeRef) TypeArray;

// Walks. Each looks one step ahead, so its body may erase or move the current item (but not the
// next one), and does not visit what the body inserts right after it.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declared names
#define IR_WALK(Type, item, first, next)                                                           \
    for (Type item = (first), item##_next; item && (item##_next = next(item), true);               \
         item = item##_next)
// NOLINTEND(bugprone-macro-parentheses)
#define FOR_EACH_FUNCTION(function, module)                                                        \
    IR_WALK(LLVMValueRef, function, LLVMGetFirstFunction(module), LLVMGetNextFunction)
#define FOR_EACH_GLOBAL(global, module)                                                            \
    IR_WALK(LLVMValueRef, global, LLVMGetFirstGlobal(module), LLVMGetNextGlobal)
#define FOR_EACH_BLOCK(block, function)                                                            \
    IR_WALK(LLVMBasicBlockRef, block, LLVMGetFirstBasicBlock(function), LLVMGetNextBasicBlock)
#define FOR_EACH_INSTRUCTION(instruction, block)                                                   \
    IR_WALK(LLVMValueRef, instruction, LLVMGetFirstInstruction(block), LLVMGetNextInstruction)
#define FOR_EACH_INSTRUCTION_IN_FUNCTION(instruction, function)                                    \
    IR_WALK(LLVMValueRef, instruction, ir_first_in_function(function), ir_next_in_function)
#define FOR_EACH_PHI(phi, block) IR_WALK(LLVMValueRef, phi, ir_first_phi(block), ir_next_phi)
// Constants other than globals and expressions keep no uses.
#define FOR_EACH_USE(use, value) IR_WALK(LLVMUseRef, use, LLVMGetFirstUse(value), LLVMGetNextUse)

LLVMValueRef ir_first_in_function(LLVMValueRef function);
LLVMValueRef ir_next_in_function(LLVMValueRef instruction);
LLVMValueRef ir_first_phi(LLVMBasicBlockRef block);
LLVMValueRef ir_next_phi(LLVMValueRef phi);

// Blocks. The caller frees the arrays.

LLVMValueRef ir_first_non_phi(LLVMBasicBlockRef block);
int ir_successor_count(LLVMBasicBlockRef block);
LLVMBasicBlockRef ir_successor(LLVMBasicBlockRef block, int index);
BlockArray ir_predecessors(LLVMBasicBlockRef block);     // one entry for each edge
BlockArray ir_reverse_post_order(LLVMValueRef function); // reachable blocks only
LLVMBasicBlockRef ir_append_block(LLVMValueRef function, const char *name);

// Values and types.

LLVMContextRef ir_context(LLVMValueRef value);
LLVMValueRef ir_function_of(LLVMValueRef instruction);
LLVMModuleRef ir_builder_module(LLVMBuilderRef builder);
LLVMTypeRef ir_builder_int_type(LLVMBuilderRef builder, unsigned bits);
const char *ir_name(LLVMValueRef value);
void ir_set_name(LLVMValueRef value, const char *name);
bool ir_is(LLVMValueRef value, LLVMOpcode opcode); // false for anything but an instruction
bool ir_is_vector(LLVMTypeRef type);
LLVMTypeRef ir_element_type(LLVMTypeRef type); // a scalar is its own element
int ir_element_count(LLVMTypeRef type);        // 1 for a scalar
int ir_instruction_count(LLVMValueRef function);
ValueArray ir_parameters(LLVMValueRef function);
ValueArray ir_users(LLVMValueRef value);                             // one entry for each use
void ir_replace(LLVMValueRef instruction, LLVMValueRef replacement); // and erase it
LLVMValueRef ir_only_user(LLVMValueRef value); // NULL unless it has just one use
LLVMValueRef ir_incoming_from(LLVMValueRef phi,
                              LLVMBasicBlockRef block); // NULL if there is no edge
// If the condition has the value only when two others have it too, gives those.
bool ir_split_condition(LLVMValueRef condition, bool value, LLVMValueRef parts[2]);

// Constants.

LLVMValueRef ir_constant(LLVMTypeRef type, int64_t value); // in every lane of a vector type
LLVMValueRef ir_i32(LLVMBuilderRef builder, int64_t value);
// Reads an integer constant of up to 64 bits, or a vector of equal ones, extending its sign.
bool ir_constant_value(LLVMValueRef value, int64_t *result);

// Calls.

LLVMValueRef ir_callee(LLVMValueRef value); // NULL unless it is a direct call
bool ir_calls(LLVMValueRef value, const char *name);
bool ir_calls_intrinsic(LLVMValueRef value, const char *name);    // "llvm.smax": any overload
bool ir_names_intrinsic(const char *full_name, const char *name); // the same test of a name
bool ir_is_hint(LLVMValueRef value); // a call that informs the optimizer and does nothing
LLVMValueRef ir_build_call(LLVMBuilderRef builder, LLVMValueRef function, LLVMValueRef *arguments,
                           int count);
// `overloads` are the types in the intrinsic's full name.
LLVMValueRef ir_build_intrinsic(LLVMBuilderRef builder, const char *name, LLVMTypeRef *overloads,
                                int overload_count, LLVMValueRef *arguments, int count);
// For the likes of llvm.umin, whose one overloaded type is that of their operands.
LLVMValueRef ir_build_binary_intrinsic(LLVMBuilderRef builder, const char *name, LLVMValueRef left,
                                       LLVMValueRef right);

// Building.

// Positions a new builder before an instruction, at its source line.
LLVMBuilderRef ir_builder_before(LLVMValueRef instruction);
LLVMValueRef ir_build_splat(LLVMBuilderRef builder, LLVMValueRef scalar, int count);
LLVMValueRef ir_build_byte_offset(LLVMBuilderRef builder, LLVMValueRef pointer,
                                  LLVMValueRef offset);
void ir_add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from);

// Attributes without a value. `index` is LLVMAttributeFunctionIndex, or 1 + a parameter's number.

void ir_add_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name);
void ir_mark_function(LLVMValueRef function, const char *mark); // an attribute of markers.h
void ir_remove_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name);
LLVMAttributeRef ir_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name);

// What a call states of a pointer operand, in bytes; 1 if nothing.
unsigned ir_operand_alignment(LLVMValueRef call, int operand);

// Metadata.

LLVMMetadataRef ir_metadata(LLVMValueRef instruction, const char *kind);
void ir_set_metadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef node);
// !{!"name", value}, or !{!"name"} if `value` is NULL: the form of a loop property.
LLVMMetadataRef ir_property(LLVMContextRef context, const char *name, LLVMMetadataRef value);
// A node's operands: constants as they are, other metadata wrapped as values. `node` may be NULL.
ValueArray ir_node_operands(LLVMContextRef context, LLVMMetadataRef node);
// The source line of an instruction; line 0 if it has none. The name lives as long as the context.
Location ir_location(LLVMValueRef instruction);

C_LINKAGE_END
