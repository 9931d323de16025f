#include "bench/sweep/workers.h"

#include "bench/common/interrupt.h"
#include "bench/common/paths.h"
#include "bench/sweep/execute.h"
#include "support/file.h"

enum { TICK_MILLISECONDS = 100 };

typedef struct Pool {
    const JobSource *source;
    const JobSettings *settings;
    const char *scratch;
    Journal *journal;
    Stamper *stamper;
    GMutex mutex; // guards what follows
    GCond worker_left;
    int next_job;
    int working;
    bool failed;
    Error *error;
} Pool;

static int take_job(Pool *pool)
{
    g_mutex_lock(&pool->mutex);
    const bool over =
        pool->failed || interrupt_requested() || pool->next_job == pool->source->count;
    const int index = over ? -1 : pool->next_job++;
    g_mutex_unlock(&pool->mutex);
    return index;
}

static bool work_in(Pool *pool, const char *scratch, Error *error)
{
    for (int index; (index = take_job(pool)) >= 0;) {
        g_auto(Job) job = pool->source->make(pool->source, index);
        g_auto(Outcome) outcome = {0};
        const RunKey key = job_key(&job);
        if (job_execute(&job, pool->settings, pool->stamper, scratch, &outcome) &&
            !journal_append(pool->journal, &key, &outcome, error))
            return false;
    }
    return true;
}

static gpointer work(gpointer data)
{
    Pool *pool = data;
    Error error;
    g_autofree char *scratch = g_build_filename(pool->scratch, "XXXXXX", NULL);
    const bool made = g_mkdtemp(scratch) || file_error(&error, pool->scratch, "write");
    const bool ok = made && work_in(pool, scratch, &error);
    if (made)
        path_remove(scratch);

    g_mutex_lock(&pool->mutex);
    if (!ok && !pool->failed)
        *pool->error = error;
    pool->failed = pool->failed || !ok;
    pool->working--;
    g_cond_signal(&pool->worker_left);
    g_mutex_unlock(&pool->mutex);
    return NULL;
}

static bool wait_a_tick(Pool *pool)
{
    const gint64 until = g_get_monotonic_time() + TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND;
    g_mutex_lock(&pool->mutex);
    if (pool->working > 0)
        g_cond_wait_until(&pool->worker_left, &pool->mutex, until);
    const bool working = pool->working > 0;
    g_mutex_unlock(&pool->mutex);
    return working;
}

bool workers_run(JobSource *source, int threads, const JobSettings *settings, const char *scratch,
                 Journal *journal, Error *error)
{
    const int count = MIN(threads, source->count);
    g_autoptr(Stamper) stamper = stamper_new(settings);
    Pool pool = {source, settings, scratch, journal, stamper, .working = count, .error = error};
    g_mutex_init(&pool.mutex);
    g_cond_init(&pool.worker_left);
    ARRAY(GThread *) workers = {0};
    while (workers.count < count)
        ARRAY_PUSH(&workers, g_thread_new("worker", work, &pool));
    while (wait_a_tick(&pool))
        if (source->tick)
            source->tick(source);
    while (workers.count > 0)
        g_thread_join(ARRAY_POP(&workers));
    ARRAY_FREE(&workers);
    g_cond_clear(&pool.worker_left);
    g_mutex_clear(&pool.mutex);
    return !pool.failed;
}
