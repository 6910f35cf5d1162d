/* Questions to a server from someone who takes no name there. Each blocks until it is answered. */
#pragma once

#include "client/options.h"
#include "client/session/failure.h"

/* Takes a message that comes before the answer. False if it makes no sense there. */
typedef bool inquiry_reader(void *data, const struct message *message);

/* What these point to must outlive it. */
struct inquiry *inquiry_new(const struct options *options, const char *folder, SSL_CTX *tls);

/* Connects if need be, and adds the password. After a failure, nothing more may be asked. */
bool inquiry_ask(struct inquiry *inquiry, struct request request, inquiry_reader *read, void *data);

/* For an answer that lacks what was asked for. Returns false. */
bool inquiry_reject(struct inquiry *inquiry);

/* Frees it, tells of its failure if it had one, and returns whether all went well. */
bool inquiry_finish(struct inquiry *inquiry);
