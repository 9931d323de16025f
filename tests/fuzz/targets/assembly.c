// Assembly. The object of a source that is accepted has to be one that the other tools can read.
#include "isa/machine/machine_file.h"
#include "target/codegen/codegen.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/linking.h"

#include <llvm-c/ErrorHandling.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

static Codegen *codegen;
static const char *source;
static sem_t started, finished;
static bool has_thread;

static void wait_for(sem_t *signal)
{
    while (sem_wait(signal) != 0)
        continue;
}

// In the product a fatal error ends the process with a message. Here it stops only the thread,
// which lives on so that what it holds is no leak.
static void stop_thread(const char *cause)
{
    REQUIRE(*cause);
    has_thread = false;
    sem_post(&finished);
    for (;;)
        pause();
}

static void assemble(void)
{
    Error error = {0};
    g_autoptr(GBytes) object = codegen_assemble(codegen, "input.s", source, &error);
    if (object)
        fuzz_link((LinkInput){"input.o", object});
    else
        fuzz_require_message(&error);
}

static _Noreturn void *serve(void *unused)
{
    (void)unused;
    for (;;) {
        wait_for(&started);
        assemble();
        sem_post(&finished);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!codegen) {
        codegen = codegen_create(&(CodegenOptions){.machine = fuzz_machine(DEFAULT_MACHINE)});
        LLVMResetFatalErrorHandler();
        LLVMInstallFatalErrorHandler(stop_thread);
        sem_init(&started, 0, 0);
        sem_init(&finished, 0, 0);
    }
    g_autofree char *text = fuzz_text(data, size);
    if (!text)
        return 0;
    pthread_t thread;
    REQUIRE(has_thread || pthread_create(&thread, NULL, serve, NULL) == 0);
    has_thread = true;
    source = text;
    sem_post(&started);
    wait_for(&finished);
    return has_thread ? 0 : -1; // which keeps the input out of the corpus
}
