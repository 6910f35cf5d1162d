#include "client/command/upkeep.h"

#include "client/command/actions.h"
#include "client/command/request.h"

enum err act_quiet(struct call *call)
{
    struct request request = {.type = REQ_QUIET};
    if (!switch_read(call->rest, &request.force))
        return refuse_usage(call);
    request_send(call->client, &request);
    return ERR_NONE;
}

enum err act_erase(struct call *call)
{
    struct request request = {.type = REQ_ERASE};
    struct name name;
    enum err err = *call->rest ? name_parse(&name, call->rest) : refuse_usage(call);
    if (err)
        return err;

    TEXT_COPY(request.name, name.shown);
    struct phrase question =
        phrase_of(_("Erase %s, with their ratings and results, for ever?"), name.shown);
    request_send_carefully(call->client, &request,
                           call->client->model.welcome.is_operator ? question.text : NULL);
    return ERR_NONE;
}
