// Answers what a work-item of OpenCL C 2.0 may ask beyond the queries of work_item.h: the size of
// its sub-group, where the program's variables are, and the range as the host gave it, of which a
// launch may be only a part (launch_abi.h).
//
//     get_enqueued_local_size(0)    =>    block->enqueued_size[0]
//
// Such a kernel is compiled with the launch block as one more argument, a struct by value.
#pragma once

#include "vectorize/kernel/compilation.h"

// Around the compilation of a kernel.
void launch_facts_add_block(KernelInfo *kernel);
void launch_facts_remove_block(KernelInfo *kernel);

// Tells LLVM that the block, which is the first parameter of a launcher, can always be read.
void launch_facts_describe_block(LLVMValueRef launcher);

// Loads the word at an offset in the launch block. The builder is in the work-item function.
LLVMValueRef launch_facts_load(const Compilation *compilation, LLVMBuilderRef builder,
                               LLVMValueRef offset);

// Whether only a work-item function may call this one.
bool launch_facts_answer_calls_of(LLVMValueRef function);

// Runs once those calls are inlined, and before work_item_answer_queries.
Transform launch_facts_answer;
