/* Whom a player means, who types only a part of a name, or slips. */
#pragma once

#include "client/session/model.h"

/* As the server would find: case and normal form aside. */
bool same_name(const char *one, const char *other);

/* A name lately heard of that begins as this one, accents aside, or is a slip away; or NULL. */
const char *similar_name(const struct model *model, const char *typed);

/* The one person in the lobby, or the one challenger, whose name begins with the words that the
 * request has for a name, accents and an "a" or a "to" aside. NULL if those are a whole name. */
const char *meant_name(const struct model *model, const struct request *request);

/* The challenge of the one who is named, even in part, or with no name the only one; or NULL. */
const struct notice *meant_offer(const struct model *model, const char *typed);
