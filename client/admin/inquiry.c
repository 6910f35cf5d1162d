#include "client/admin/inquiry.h"

#include <errno.h>
#include <openssl/evp.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

#include "client/session/trust.h"
#include "client/show/present.h"
#include "common/sys/charset.h"
#include "common/sys/system.h"

enum { PATIENCE = 30 * SECOND };

struct inquiry {
    const struct options *options;
    const char *folder;
    SSL_CTX *tls;
    struct destination destination;
    char password[TEXT_SIZE];

    struct event_base *base;
    struct link *link; /* NULL until it is needed */
    struct event *deadline;

    struct request request;
    inquiry_reader *read;
    void *data;
    bool answered;
    struct failure failure;
};

static bool is_waiting(const struct inquiry *inquiry)
{
    return !inquiry->answered && !inquiry->failure.err;
}

static void on_ready(void *data, const struct fingerprint *peer)
{
    struct inquiry *inquiry = data;
    struct phrase remark = {0};
    if (!trust_check(inquiry->folder, &inquiry->destination, peer, &remark, &inquiry->failure))
        return;
    if (remark.length > 0)
        complain(remark.text);
    link_send(inquiry->link, &inquiry->request);
}

static void take_refusal(struct inquiry *inquiry, const struct refusal *refusal)
{
    /* Release 1.0 can read nothing before a HELLO. */
    if (err_find(refusal->code) == ERR_MALFORMED)
        failure_set(&inquiry->failure, ERR_UNKNOWN_REQUEST);
    else
        failure_of_refusal(&inquiry->failure, refusal);
}

static bool on_message(void *data, const struct message *message)
{
    struct inquiry *inquiry = data;
    if (!is_waiting(inquiry) || (message && !message_kinds[message->type].name))
        return true;
    if (message && message->type == MSG_OK)
        inquiry->answered = true;
    else if (message && (message->type == MSG_ERROR || message->type == MSG_BYE))
        take_refusal(inquiry, &message->refusal);
    else if (!message || !inquiry->read(inquiry->data, message))
        inquiry_reject(inquiry);
    return true;
}

static void on_down(void *data, enum channel_end how, int error)
{
    struct inquiry *inquiry = data;
    if (is_waiting(inquiry))
        failure_of_silence(&inquiry->failure, &inquiry->destination, how, error);
}

static void on_deadline(UNUSED int fd, UNUSED short what, void *inquiry)
{
    on_down(inquiry, CHANNEL_LOST, ETIMEDOUT);
}

static void dial(struct inquiry *inquiry)
{
    static const struct link_calls calls = {on_ready, on_message, on_down};
    inquiry->link = link_new(inquiry->base, inquiry->tls, &calls, inquiry);
    if (destination_resolve(&inquiry->destination, inquiry->link, &inquiry->failure.why))
        link_dial(inquiry->link);
    else
        inquiry->failure.err = ERR_UNREACHABLE;
}

static void ask_once(struct inquiry *inquiry)
{
    TEXT_COPY(inquiry->request.text, inquiry->password);
    inquiry->answered = false;
    if (inquiry->link)
        link_send(inquiry->link, &inquiry->request);
    else
        dial(inquiry);
    timer_start(inquiry->deadline, PATIENCE);
    while (is_waiting(inquiry))
        event_base_loop(inquiry->base, EVLOOP_ONCE);
}

/* OpenSSL would hide the typing only after its own prompt, and write that in UTF-8. */
static bool read_unseen(const char *prompt, char typed[TEXT_SIZE])
{
    struct termios before;
    if (!isatty(STDERR_FILENO) || tcgetattr(STDIN_FILENO, &before) != 0)
        return false;
    struct termios hidden = before;
    hidden.c_lflag &= ~ECHO;
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    fprintf(stderr, "%s ", prompt);
    bool got = EVP_read_pw_string(typed, TEXT_SIZE - 1, "", false) == 0 && *typed;
    tcsetattr(STDIN_FILENO, TCSANOW, &before);
    return got;
}

/* The server would not wait for a person's typing, so the link is made again afterward. */
static bool ask_for_password(struct inquiry *inquiry)
{
    enum err err = inquiry->failure.err;
    if ((err != ERR_PASSWORD_NEEDED && err != ERR_WRONG_PASSWORD) || inquiry->options->json)
        return false;
    link_free(inquiry->link);
    inquiry->link = NULL;

    char typed[TEXT_SIZE];
    struct phrase prompt = phrase_of(_("%s Type it; it will not show."), _(err_sentence(err)));
    if (!read_unseen(prompt.text, typed) ||
        !text_tidy(inquiry->password, sizeof inquiry->password, charset_decode(typed)))
        return false;
    inquiry->failure = (struct failure){0};
    return true;
}

bool inquiry_ask(struct inquiry *inquiry, struct request request, inquiry_reader *read, void *data)
{
    inquiry->request = request;
    inquiry->read = read;
    inquiry->data = data;
    if (inquiry->failure.err)
        return false;
    do
        ask_once(inquiry);
    while (ask_for_password(inquiry));
    return !inquiry->failure.err;
}

bool inquiry_reject(struct inquiry *inquiry)
{
    failure_set(&inquiry->failure, ERR_BAD_SERVER);
    return false;
}

struct inquiry *inquiry_new(const struct options *options, const char *folder, SSL_CTX *tls)
{
    struct inquiry *inquiry = xalloc(sizeof *inquiry);
    *inquiry = (struct inquiry){
        .options = options,
        .folder = folder,
        .tls = tls,
        .destination = {REMOTE_SERVER, options->target, options->fingerprint},
        .base = allocated(event_base_new()),
    };
    inquiry->deadline = timer_new(inquiry->base, on_deadline, inquiry);
    if (!password_from_environment(inquiry->password, &inquiry->failure.why))
        inquiry->failure.err = ERR_CANNOT_START;
    return inquiry;
}

bool inquiry_finish(struct inquiry *inquiry)
{
    const struct failure *failure = &inquiry->failure;
    bool well = !failure->err;
    if (!well && inquiry->options->json)
        json_presenter.farewell(&(struct show){0}, failure->err, failure->why.text);
    if (!well)
        complain(failure->why.text);
    link_free(inquiry->link);
    timer_free(inquiry->deadline);
    event_base_free(inquiry->base);
    free(inquiry);
    return well;
}
