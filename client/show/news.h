/* Sentences about other people. Each adds lines, or none if there is nothing worth saying. */
#pragma once

#include "client/session/model.h"

void news_of_lobby(const struct model *model, const struct model *earlier, struct phrase *lines);

/* Who waits for a game, and did not in `before`, which may be NULL. */
void news_of_waiting(const struct model *model, const struct roster *before, struct phrase *lines);

void news_of_lapsed_challenges(const struct model *before, struct phrase *lines);
void news_of_chat(const struct chat *chat, struct phrase *lines);
void news_of_missed_end(const struct summary *game, struct phrase *lines);

/* True if it calls for the player's attention. */
bool news_of_notice(const struct model *model, const struct notice *notice, struct phrase *lines);

/* For the requests whose success would otherwise show nothing. */
void news_of_success(const struct model *model, const struct request *request,
                     struct phrase *lines);
