#include "common/sys/tls.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/proto.h"
#include "common/sys/files.h"
#include "common/sys/system.h"

#define PREFIX "SHA256:"
#define BASE64 "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

enum { HASH_LENGTH = FINGERPRINT_SIZE - sizeof PREFIX, CERTIFICATE_MOST = 8192 };

static const unsigned char protocols[] = "\7" PROTOCOL_NAME;

static EVP_PKEY *generate_key(void)
{
    return allocated(EVP_PKEY_Q_keygen(NULL, NULL, "ED25519"));
}

static bool save_new_key(const char *path)
{
    EVP_PKEY *key = generate_key();
    BIO *pem = allocated(BIO_new(BIO_s_secmem()));
    PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL);

    char *text;
    size_t size = BIO_get_mem_data(pem, &text);
    bool saved = file_create(path, (struct bytes){(uint8_t *)text, size});
    BIO_free(pem);
    EVP_PKEY_free(key);
    return saved;
}

/* Always read back from the file, since another process may have made its own first. */
static EVP_PKEY *load_key(const char *path)
{
    if (access(path, F_OK) != 0 && !save_new_key(path))
        return NULL;
    char *text = file_read_text(path, KEY_FILE_MOST);
    if (!text) {
        errno = errno == EILSEQ || errno == EFBIG ? EBADMSG : errno;
        return NULL;
    }

    BIO *pem = allocated(BIO_new_mem_buf(text, -1));
    EVP_PKEY *key = PEM_read_bio_PrivateKey(pem, NULL, NULL, (char[]){""});
    BIO_free(pem);
    OPENSSL_cleanse(text, strlen(text));
    free(text);
    errno = EBADMSG;
    return key;
}

/* Only a wrapper that TLS asks for: nobody reads its name or its dates. */
static bool use_key(SSL_CTX *tls, EVP_PKEY *key)
{
    X509 *certificate = allocated(X509_new());
    X509_NAME *name = X509_get_subject_name(certificate);
    bool used =
        X509_set_version(certificate, X509_VERSION_3) && /* RFC 8446, section 4.4.2.2 */
        X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"naval", -1, -1, 0) &&
        X509_set_issuer_name(certificate, name) &&
        ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) &&
        ASN1_TIME_set(X509_getm_notBefore(certificate), 0) &&
        ASN1_TIME_set_string(X509_getm_notAfter(certificate), "99991231235959Z") &&
        X509_set_pubkey(certificate, key) && X509_sign(certificate, key, NULL) &&
        SSL_CTX_use_cert_and_key(tls, certificate, key, NULL, 1);
    X509_free(certificate);
    return used;
}

/* The key is judged after the handshake, when a refusal can say why. */
static int accept_any_chain(UNUSED X509_STORE_CTX *chain, UNUSED void *data)
{
    return 1;
}

static int choose_protocol(UNUSED SSL *ssl, const unsigned char **chosen, unsigned char *size,
                           const unsigned char *offered, unsigned offered_size, UNUSED void *data)
{
    int result = SSL_select_next_proto((unsigned char **)chosen, size, protocols,
                                       sizeof protocols - 1, offered, offered_size);
    return result == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

static void configure(SSL_CTX *tls, enum tls_role role)
{
    SSL_CTX_set_min_proto_version(tls, TLS1_3_VERSION);
    SSL_CTX_set_verify(tls, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    SSL_CTX_set_cert_verify_callback(tls, accept_any_chain, NULL);
    SSL_CTX_set_max_cert_list(tls, CERTIFICATE_MOST);

    /* A frame's length already shows when it was cut short. */
    SSL_CTX_set_options(tls, SSL_OP_IGNORE_UNEXPECTED_EOF);
    /* Nearly halves the memory of an idle connection. */
    SSL_CTX_set_mode(tls, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_NO_AUTO_CHAIN);
    /* Nobody resumes a session, and tickets cost a quarter of a handshake. */
    SSL_CTX_set_num_tickets(tls, 0);
    SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);

    if (role == TLS_SERVER)
        SSL_CTX_set_alpn_select_cb(tls, choose_protocol, NULL);
    else
        SSL_CTX_set_alpn_protos(tls, protocols, sizeof protocols - 1);
}

SSL_CTX *tls_new(enum tls_role role, const char *key_path)
{
    EVP_PKEY *key = key_path ? load_key(key_path) : generate_key();
    if (!key)
        return NULL;

    SSL_CTX *tls =
        allocated(SSL_CTX_new(role == TLS_SERVER ? TLS_server_method() : TLS_client_method()));
    configure(tls, role);
    bool used = use_key(tls, key);
    EVP_PKEY_free(key);
    ERR_clear_error();
    if (used)
        return tls;

    SSL_CTX_free(tls);
    errno = EBADMSG;
    return NULL;
}

bool tls_own_seed(SSL_CTX *tls, struct tls_seed *seed)
{
    size_t size = sizeof seed->bytes;
    return EVP_PKEY_get_raw_private_key(SSL_CTX_get0_privatekey(tls), seed->bytes, &size) &&
           size == sizeof seed->bytes;
}

bool tls_use_seed(SSL_CTX *tls, const struct tls_seed *seed)
{
    EVP_PKEY *key = allocated(
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, seed->bytes, sizeof seed->bytes));
    bool used = use_key(tls, key);
    EVP_PKEY_free(key);
    return used;
}

static struct fingerprint fingerprint_of(const X509 *certificate)
{
    unsigned char *der = NULL, hash[SHA256_DIGEST_LENGTH], base64[HASH_LENGTH + 2];
    int size = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &der);
    SHA256(allocated(der), size, hash);
    OPENSSL_free(der);
    EVP_EncodeBlock(base64, hash, sizeof hash);

    struct fingerprint fingerprint = {PREFIX};
    memcpy(fingerprint.text + strlen(PREFIX), base64, HASH_LENGTH);
    return fingerprint;
}

struct fingerprint tls_own_fingerprint(SSL_CTX *tls)
{
    return fingerprint_of(SSL_CTX_get0_certificate(tls));
}

struct fingerprint tls_peer_fingerprint(const SSL *ssl)
{
    return fingerprint_of(SSL_get0_peer_certificate(ssl));
}

bool tls_speaks_naval(const SSL *ssl)
{
    const unsigned char *chosen;
    unsigned size;
    SSL_get0_alpn_selected(ssl, &chosen, &size);
    return size == strlen(PROTOCOL_NAME) && memcmp(chosen, PROTOCOL_NAME, size) == 0;
}

bool fingerprint_parse(struct fingerprint *fingerprint, const char *typed)
{
    typed += strspn(typed, " \t");
    if (strncasecmp(typed, PREFIX, strlen(PREFIX)) == 0)
        typed += strlen(PREFIX);
    if (strspn(typed, BASE64) != HASH_LENGTH)
        return false;
    const char *rest = typed + HASH_LENGTH;
    if (rest[strspn(rest, "= \t\r\n")])
        return false;

    *fingerprint = (struct fingerprint){PREFIX};
    memcpy(fingerprint->text + strlen(PREFIX), typed, HASH_LENGTH);
    return true;
}

bool fingerprint_equal(const struct fingerprint *one, const struct fingerprint *other)
{
    return strcmp(one->text, other->text) == 0;
}
