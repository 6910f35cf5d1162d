#include "client/command/travel.h"

#include "client/command/request.h"
#include "client/term/screen.h"

static void on_found(void *data, const struct found *found)
{
    struct client *client = data;
    struct found *known = &client->door.found;
    for (int i = 0; i < found->count; i++) {
        bool fresh = !found->servers[i].gone && (i >= known->count || known->servers[i].gone);
        if (fresh && screen_layout(client->show.screen) != LAYOUT_PINNED &&
            client->model.board.mode == BOARD_NONE)
            client_remark(client, _("%s is on this network: `connect %d` joins it."),
                          found->servers[i].title, i + 1);
    }
    *known = *found;
    screen_refresh(client->show.screen);
}

void travel_mind_browsing(struct client *client)
{
    bool wanted =
        client->has_door && client->model.alone && !client->options.no_browse && !client->exiting;
    if (wanted == (client->browser != NULL))
        return;
    browser_free(client->browser);
    client->door.found.count = 0;
    client->browser = wanted ? browser_new(client->base, on_found, client) : NULL;
}

enum err act_host(struct call *call)
{
    struct client *client = call->client;
    if (client->destination.kind == HOSTED_SERVER)
        return refuse(&call->why, ERR_WRONG_PLACE, _("You are hosting already."));
    request_travel(
        client,
        (struct destination){HOSTED_SERVER, .server_arguments = client->options.server_arguments});
    return ERR_NONE;
}

const struct target *travel_choice(const struct found *found, const char *typed)
{
    int number;
    bool listed = text_to_int(typed, 1, found->count, &number) && !found->servers[number - 1].gone;
    return listed ? &found->servers[number - 1].target : NULL;
}

struct phrase travel_choices(const struct found *found)
{
    struct phrase list = phrase_of(_("Which server?"));
    for (int i = 0; i < found->count; i++)
        if (!found->servers[i].gone)
            phrase_line(&list, "`%s %d`: %s (%s)", _("connect"), i + 1, found->servers[i].title,
                        found->servers[i].target.host);
    return list;
}

static enum err find_only_server(struct call *call, struct target *target)
{
    struct found *found = &call->client->door.found;
    int count = 0;
    if (!call->client->browser && !discover(found, &(struct phrase){0}))
        found->count = 0;
    for (int i = 0; i < found->count; i++) {
        if (!found->servers[i].gone) {
            *target = found->servers[i].target;
            count++;
        }
    }
    if (count == 0)
        return refuse(
            &call->why, ERR_UNREACHABLE,
            _("No server is in sight. Ask your friend for the address on their screen, and type `connect ADDRESS`."));
    return count == 1 ? ERR_NONE : refuse(&call->why, ERR_USAGE, "%s", travel_choices(found).text);
}

static enum err read_server(struct call *call, struct target *target)
{
    const struct target *chosen = travel_choice(&call->client->door.found, call->rest);
    if (chosen)
        *target = *chosen;
    else if (text_to_int(call->rest, 0, FOUND_MOST, &(int){0}))
        return refuse(&call->why, ERR_UNREACHABLE, _("No server has that number."));
    else if (!target_parse(target, call->rest, 0))
        return refuse(
            &call->why, ERR_USAGE,
            _("\"%s\" is not HOST, HOST:PORT or [ADDRESS]:PORT, with one port from 1 to 65535."),
            call->rest);
    return ERR_NONE;
}

enum err act_connect(struct call *call)
{
    struct destination destination = {.kind = REMOTE_SERVER};
    enum err err = *call->rest ? read_server(call, &destination.target)
                               : find_only_server(call, &destination.target);
    if (!err)
        request_travel(call->client, destination);
    return err;
}

enum err act_quit(struct call *call)
{
    request_leaving(call->client);
    return ERR_NONE;
}
