/*
 * The file is a table of fixed size, in which a name picks a row by a keyed hash. A seat is a lock
 * on one byte past the table, which the system lifts however a guest's process ends.
 */
#include "client/net/gate.h"

#include <errno.h>
#include <fcntl.h>
#include <openssl/hmac.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/sys/system.h"

enum { ROWS = 4096, SCRYPT_N = 1 << 14, SCRYPT_R = 8, SCRYPT_P = 1 };

struct row {
    int64_t tried; /* on clock_now() */
    int64_t delay; /* owed after that */
};

static bool lock(int fd, int command, short type, off_t start, off_t length)
{
    struct flock range = {.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    return fcntl(fd, command, &range) == 0;
}

bool gate_enter(struct gate *gate, const char *folder, int seats)
{
    char *path = xformat("%s/" GATE_FILE, folder);
    gate->fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    free(path);
    if (gate->fd < 0)
        return false;

    for (int seat = 0; seat < seats; seat++)
        if (lock(gate->fd, F_SETLK, F_WRLCK, (off_t)sizeof(struct row) * ROWS + seat, 1))
            return true;
    int cause = errno == EAGAIN || errno == EACCES ? EBUSY : errno;
    close(gate->fd);
    errno = cause;
    return false;
}

void gate_leave(struct gate *gate)
{
    close(gate->fd);
    OPENSSL_cleanse(&gate->secret, sizeof gate->secret);
}

/* Nobody without the secret can tell which names share a row, or prepare guesses at a key. */
static struct tls_seed salt_of(const struct gate *gate, const struct name *name)
{
    struct tls_seed salt;
    allocated(HMAC(EVP_sha256(), gate->secret.bytes, sizeof gate->secret.bytes,
                   (const uint8_t *)name->folded, strlen(name->folded), salt.bytes, NULL));
    return salt;
}

static off_t row_of(const struct gate *gate, const struct name *name)
{
    struct tls_seed salt = salt_of(gate, name);
    return (off_t)sizeof(struct row) * ((salt.bytes[0] << 8 | salt.bytes[1]) % ROWS);
}

static int64_t try_row(int fd, off_t at, int64_t now)
{
    struct row row = {0};
    if (pread(fd, &row, sizeof row, at) < 0)
        return -1;
    /* A time to come is from before the machine started again. */
    if (row.tried > now || row.tried < now - (int64_t)GUESSES_FORGOTTEN_MINUTES * 60 * SECOND)
        row = (struct row){0};
    int64_t delay = MAX(0, MIN(row.delay, SLOWEST_GUESS_SECONDS * SECOND));
    if (delay > 0 && now < row.tried + delay)
        return row.tried + delay - now;

    row = (struct row){now, MAX(2 * delay, FIRST_GUESS_SECONDS * SECOND)};
    return pwrite(fd, &row, sizeof row, at) == sizeof row ? 0 : -1;
}

int64_t gate_try(const struct gate *gate, const struct name *name, int64_t (*now)(void))
{
    off_t at = row_of(gate, name);
    if (!lock(gate->fd, F_SETLKW, F_WRLCK, at, sizeof(struct row)))
        return -1;
    int64_t wait = try_row(gate->fd, at, now());
    lock(gate->fd, F_SETLK, F_UNLCK, at, sizeof(struct row));
    return wait;
}

void gate_forgive(const struct gate *gate, const struct name *name)
{
    /* Should this fail, the guest only waits a little the next time. */
    UNUSED ssize_t size =
        pwrite(gate->fd, &(struct row){0}, sizeof(struct row), row_of(gate, name));
}

bool gate_derive(const struct gate *gate, const struct name *name, const char *password,
                 struct tls_seed *seed)
{
    struct tls_seed salt = salt_of(gate, name);
    return EVP_PBE_scrypt(password, strlen(password), salt.bytes, sizeof salt.bytes, SCRYPT_N,
                          SCRYPT_R, SCRYPT_P, 0, seed->bytes, sizeof seed->bytes);
}
