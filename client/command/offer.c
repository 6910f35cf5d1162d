#include "client/command/offer.h"

#include "client/command/actions.h"
#include "client/command/request.h"
#include "common/sys/system.h"

enum { REACTION_TIME = 500 * MILLISECOND }; /* from seeing an offer to the first key, or a click */

enum err act_accept(struct call *call)
{
    struct client *client = call->client;
    struct model *model = &client->model;
    const struct notice *offer = client->interactive ? model_meant_offer(model, call->rest) : NULL;
    if (!offer)
        return act_with_any_name(call);

    if (offer == model->challenges && model->offers_changed &&
        model->offers_changed > client->line_begun - REACTION_TIME) {
        model->offers_changed = 0;
        return refuse(&call->why, ERR_NO_CHALLENGE,
                      _("The offer has just changed. To play %s with %s, type `accept %s`."),
                      game_word(offer->game), offer->name, offer->name);
    }
    struct request request = {.type = REQ_ACCEPT, .clock = offer->clock};
    TEXT_COPY(request.name, offer->name);
    TEXT_COPY(request.game, offer->game);
    request_send(client, &request);
    return ERR_NONE;
}

enum err act_decline(struct call *call)
{
    call->client->model.offers_changed = 0; /* the player has seen them */
    return act_with_any_name(call);
}
