#include "server/server.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/sys/files.h"
#include "common/sys/system.h"
#include "server/base/log.h"
#include "server/base/think.h"
#include "server/net/address.h"
#include "server/net/announce.h"
#include "server/net/conn.h"
#include "server/net/invite.h"
#include "server/net/listen.h"
#include "server/play/clocks.h"
#include "server/store/store.h"

/* For the database, the listeners, and the connections that are being refused. */
enum { SPARE_DESCRIPTORS = 32 + REFUSALS_MOST };

static bool read_password(struct server *server, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return log_failure("cannot read the password file %s (%s); check its path and permissions",
                           path, strerror(errno));
    char line[TEXT_SIZE + 8] = "", password[TEXT_SIZE];
    bool found = fgets(line, sizeof line, file) != NULL;
    fclose(file);

    line[strcspn(line, "\r\n")] = '\0';
    server->has_password = found && text_tidy(password, sizeof password, line) && *password;
    if (!server->has_password)
        return log_failure("the first line of %s is no password; write one there, in UTF-8 and of "
                           "at most %d bytes",
                           path, TEXT_SIZE - 1);
    SHA256((const uint8_t *)password, strlen(password), server->password_hash);
    return true;
}

/* Hashes are compared, so that not even the length shows in the time taken. */
bool server_password_is(const struct server *server, const char *guess)
{
    char password[TEXT_SIZE];
    uint8_t hash[SHA256_DIGEST_LENGTH];
    return text_tidy(password, sizeof password, guess) &&
           SHA256((const uint8_t *)password, strlen(password), hash) &&
           CRYPTO_memcmp(hash, server->password_hash, sizeof hash) == 0;
}

bool server_is_operator(const struct server *server, const struct fingerprint *key)
{
    for (int i = 0; i < server->options.operator_count; i++)
        if (fingerprint_equal(&server->options.operators[i], key))
            return true;
    return false;
}

static bool load_state(struct server *server, const char *key, const char *database)
{
    server->tls = tls_new(TLS_SERVER, key);
    if (!server->tls && errno == EBADMSG)
        return log_failure("%s holds no usable key; restore it from a backup, or move it away to "
                           "make a new one, which every player will be warned of",
                           key);
    if (!server->tls)
        return log_failure("cannot use the key %s (%s); check its permissions and the free space",
                           key, strerror(errno));
    server->store = store_open(database);
    return server->store != NULL;
}

static bool open_folder(struct server *server, const char *folder)
{
    if (folder_make(folder))
        server->lock = folder_lock(folder, false);
    if (server->lock < 0 && errno != EWOULDBLOCK)
        return log_failure("cannot use the state folder %s (%s); make it writable, or choose "
                           "another with --state",
                           folder, strerror(errno));
    if (server->lock < 0 && server->options.alone)
        return load_state(server, NULL, NULL);
    if (server->lock < 0)
        return log_failure("another navald is using %s; stop it, or choose another folder with "
                           "--state",
                           folder);

    char *key = xformat("%s/key.pem", folder), *database = xformat("%s/navald.db", folder);
    bool loaded = load_state(server, key, database);
    free(key);
    free(database);
    return loaded;
}

static bool open_state(struct server *server)
{
    const char *chosen = server->options.state ? server->options.state : getenv("STATE_DIRECTORY");
    char *folder = chosen && *chosen ? xformat("%s", chosen) : state_folder("navald");
    bool opened = open_folder(server, folder);
    free(folder);
    return opened;
}

static void fit_connections_to_descriptors(struct options *options)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0)
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);

    rlim_t room = limit.rlim_max - MIN(SPARE_DESCRIPTORS, limit.rlim_max / 2);
    if (room < (rlim_t)options->max_connections) {
        options->max_connections = (int)room;
        log_event("the limit on open files leaves room for %d connections", (int)room);
    }
}

static bool start_listening(struct server *server)
{
    fit_connections_to_descriptors(&server->options);
    server->listeners = listeners_new(server);
    if (!server->listeners)
        return false;

    int port = listeners_port(server->listeners);
    invite_address(server->address, sizeof server->address, server->options.listen, port);
    printf("navald is listening on port %d\n"
           "Its key is %s\n"
           "To play, type: naval connect %s\n",
           port, tls_own_fingerprint(server->tls).text, server->address);
    fflush(stdout);

    const struct options *options = &server->options;
    if (options->announce && !listeners_are_loopback(server->listeners))
        server->announcement = announcement_new(options->title, options->listen, port);
    return true;
}

bool server_start(struct server *server)
{
    const struct options *options = &server->options;
    server->lock = -1;
    if (options->password_file && !read_password(server, options->password_file))
        return false;
    if (!open_state(server))
        return false;
    server->think = think_new(server->base);
    if (!server->think)
        return log_failure("cannot start a thread (%s); raise the limit on processes or memory",
                           strerror(errno));
    if (!options->alone && !start_listening(server))
        return false;

    expiry_start(server);
    if (options->attach >= 0)
        conn_open(server, options->attach, NULL);
    return true;
}

void server_stop(struct server *server)
{
    if (!server->stopping) {
        server->stopping = true;
        log_event("stopping");
        listeners_free(server->listeners);
        server->listeners = NULL;
        /* Everyone hears this first, and so nobody hears of anyone else leaving. */
        for (int i = 0; i < server->conns.count; i++)
            conn_close(map_at(&server->conns, i), ERR_SHUTDOWN);
    }
    if (server->conns.count == 0)
        event_base_loopexit(server->base, NULL);
}

void server_release(struct server *server)
{
    announcement_free(server->announcement);
    addresses_free(server);
    timer_free(server->expiry);
    listeners_free(server->listeners);
    think_free(server->think);
    store_close(server->store);
    SSL_CTX_free(server->tls);
    if (server->lock >= 0)
        close(server->lock);
}
