/* TLS 1.3 between two self-signed keys. A peer is known by its key's fingerprint alone. */
#pragma once

#include <openssl/ssl.h>

#include "common/base.h"

/* "SHA256:", 43 characters of base64, and a terminator. */
enum { FINGERPRINT_SIZE = 51 };

struct fingerprint {
    char text[FINGERPRINT_SIZE];
};

enum { KEY_FILE_MOST = 1 << 16 };

enum tls_role { TLS_CLIENT, TLS_SERVER };

/*
 * Uses the key in `key_path`, which is made if missing; with NULL, a key that is never saved.
 * Returns NULL and sets errno on failure, to EBADMSG if the file holds no key.
 */
SSL_CTX *tls_new(enum tls_role role, const char *key_path);

/* All that is private in an Ed25519 key. Any bytes are one. */
struct tls_seed {
    uint8_t bytes[32];
};

/* False if the key is of another kind. */
bool tls_own_seed(SSL_CTX *tls, struct tls_seed *seed);

/* Connections made from now on use this key. */
bool tls_use_seed(SSL_CTX *tls, const struct tls_seed *seed);

struct fingerprint tls_own_fingerprint(SSL_CTX *tls);

/* Proves nothing until the handshake is complete. */
struct fingerprint tls_peer_fingerprint(const SSL *ssl);

/* False if the peer chose no protocol, which the handshake itself lets pass. */
bool tls_speaks_naval(const SSL *ssl);

/* Takes one as people copy it: with or without its prefix, in either case, and its padding. */
bool fingerprint_parse(struct fingerprint *fingerprint, const char *typed);
bool fingerprint_equal(const struct fingerprint *one, const struct fingerprint *other);
