/* The store on a disk whose syncs are counted, and can be made to hang or to fail. */
#include <errno.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/sys/system.h"
#include "server/store/db.h"
#include "tests/support/test.h"

enum { LOG_KEPT_MOST = 12 << 20, PAGE = 1024 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t loop;
    int in_loop, elsewhere;
    bool hangs, fails;
} disk = {PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static char folder[32], *path, *log_path;
static struct event_base *base;
static struct store *store;
static struct account ana;

int fsync(UNUSED int fd)
{
    pthread_mutex_lock(&disk.lock);
    bool in_loop = pthread_equal(pthread_self(), disk.loop);
    disk.in_loop += in_loop;
    disk.elsewhere += !in_loop;
    pthread_cond_broadcast(&disk.changed);
    while (disk.hangs && !in_loop)
        pthread_cond_wait(&disk.changed, &disk.lock);
    bool fails = disk.fails;
    pthread_mutex_unlock(&disk.lock);
    errno = EIO;
    return fails ? -1 : 0;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's name is reserved */
int fdatasync(int fd)
{
    return fsync(fd);
}

/* As on FAT, and in many shared folders. */
int link(UNUSED const char *from, UNUSED const char *to)
{
    errno = EPERM;
    return -1;
}

static void set_disk(bool hangs, bool fails)
{
    pthread_mutex_lock(&disk.lock);
    disk.hangs = hangs;
    disk.fails = fails;
    pthread_cond_broadcast(&disk.changed);
    pthread_mutex_unlock(&disk.lock);
}

static void await_syncs(int count)
{
    pthread_mutex_lock(&disk.lock);
    while (disk.elsewhere < count)
        pthread_cond_wait(&disk.changed, &disk.lock);
    pthread_mutex_unlock(&disk.lock);
}

static int open_store(UNUSED void **state)
{
    TEXT_COPY(folder, "/tmp/naval-disk-XXXXXX");
    path = xformat("%s/navald.db", (char *)allocated(mkdtemp(folder)));
    log_path = xformat("%s-wal", path);
    disk.loop = pthread_self();
    base = event_base_new();
    store = store_open(path);
    store_join_loop(store, base);

    struct name name;
    name_parse(&name, "ana");
    ana = (struct account){0};
    disk.in_loop = disk.elsewhere = 0;
    return store_claim_name(store, &name, &(struct fingerprint){"key"}, &ana);
}

static int close_store(UNUSED void **state)
{
    set_disk(false, false);
    bool one_file = store_close(store) && unlink(path) == 0 && rmdir(folder) == 0;
    event_base_free(base);
    free(path);
    free(log_path);
    return !one_file;
}

static void write_pages(int count)
{
    for (int i = 1; i <= count; i++)
        assert_int_equal(store_set_current_game(store, ana.id, i), ERR_NONE);
}

static off_t log_size(void)
{
    struct stat status;
    assert_int_equal(stat(log_path, &status), 0);
    return status.st_size;
}

TEST(a_change_is_sent_to_the_disk_and_no_write_waits_for_that)
{
    set_disk(true, false);
    event_base_dispatch(base);
    await_syncs(1);
    write_pages(100);
    assert_int_equal(disk.in_loop, 0);
}

TEST(a_log_that_a_reader_has_made_long_is_cut_back_off_the_loop)
{
    sqlite3 *reader;
    sqlite3_open(path, &reader);
    assert_int_equal(sqlite3_exec(reader, "BEGIN; SELECT * FROM players", NULL, NULL, NULL), 0);
    write_pages(LOG_KEPT_MOST / PAGE);
    assert_true(log_size() > LOG_KEPT_MOST);

    sqlite3_close(reader);
    event_base_dispatch(base);
    assert_true(log_size() <= LOG_KEPT_MOST);
    write_pages(100);
    assert_int_equal(disk.in_loop, 0);
}

TEST(a_disk_that_fails_to_sync_is_not_called_saving_until_it_has_everything)
{
    set_disk(false, true);
    event_base_loop(base, EVLOOP_ONCE);
    await_syncs(2);
    assert_int_equal(store_check(store), ERR_STORAGE);
    set_disk(false, false);
    event_base_dispatch(base);
    assert_int_equal(store_check(store), ERR_NONE);
}

TEST(a_key_is_made_once_where_there_are_no_hard_links)
{
    char *key = xformat("%s/key.pem", folder);
    SSL_CTX *first = tls_new(TLS_CLIENT, key), *second = tls_new(TLS_CLIENT, key);
    assert_true(first && second);
    assert_string_equal(tls_own_fingerprint(first).text, tls_own_fingerprint(second).text);
    assert_int_equal(X509_get_version(SSL_CTX_get0_certificate(first)), X509_VERSION_3);
    SSL_CTX_free(first);
    SSL_CTX_free(second);
    unlink(key);
    free(key);
}

TEST(a_query_by_game_is_planned_once)
{
    for (int i = 0, id; i < GAME_COUNT; i++)
        assert_int_equal(store_find_kept_game(store, ana.id, games[i], &id), ERR_NONE);
    for (sqlite3_stmt *each = NULL; (each = sqlite3_next_stmt(store->sqlite, each));)
        assert_int_equal(sqlite3_stmt_status(each, SQLITE_STMTSTATUS_REPREPARE, false), 0);
}

int main(void)
{
#define ON_DISK(test) cmocka_unit_test_setup_teardown(test, open_store, close_store)
    const struct CMUnitTest tests[] = {
        ON_DISK(a_change_is_sent_to_the_disk_and_no_write_waits_for_that),
        ON_DISK(a_log_that_a_reader_has_made_long_is_cut_back_off_the_loop),
        ON_DISK(a_disk_that_fails_to_sync_is_not_called_saving_until_it_has_everything),
        ON_DISK(a_key_is_made_once_where_there_are_no_hard_links),
        ON_DISK(a_query_by_game_is_planned_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
