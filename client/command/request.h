/* What a command asks of the server, and what the player is told of the answer. */
#pragma once

#include "client/command/client.h"

/* The presenter gets the answer later. While the link is down, a script's request waits for its
 * return; a person's is refused then, and while another is open. */
void request_send(struct client *client, const struct request *request);

/* The same, but a person is asked first. `warning` may be NULL. */
void request_send_carefully(struct client *client, const struct request *request,
                            const char *warning);

/* The link is up, and no answer is awaited. */
bool request_can_go(const struct client *client);

/* Only when the session is free. */
void request_send_for(struct client *client, enum purpose purpose, const struct request *request);

/* True if the message is an answer that the client wanted for itself, and is not for showing. */
bool request_keeps(struct client *client, const struct message *message);
void request_finish(struct client *client, const struct request *request,
                    const struct refusal *refusal);

/* Exits; but a host first hears whose games that would interrupt. */
void request_leaving(struct client *client);

/* The same, but for another server. */
void request_travel(struct client *client, struct destination destination);
