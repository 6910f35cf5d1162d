#include "client/command/travel.h"

#include <string.h>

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

/* With nothing named, the one server of the LAN. */
static enum err choose_server(struct call *call, int *number)
{
    struct found *found = &call->client->door.found;
    struct phrase list = {0}, unused = {0};
    int count = 0;
    if (!call->client->browser && !discover(found, &unused))
        found->count = 0;
    for (int i = 0; i < found->count; i++)
        if (!found->servers[i].gone) {
            phrase_line(&list, "`%s %d`: %s", _("connect"), i + 1, found->servers[i].title);
            *number = i + 1;
            count++;
        }
    if (count == 0)
        return refuse(
            &call->why, ERR_UNREACHABLE,
            _("No server is in sight. Ask your friend for the address on their screen, and type `connect ADDRESS`."));
    return count == 1 ? ERR_NONE : refuse(&call->why, ERR_USAGE, _("Which server?\n%s"), list.text);
}

enum err act_connect(struct call *call)
{
    const struct found *found = &call->client->door.found;
    struct destination destination = {.kind = REMOTE_SERVER};
    int number = 0;
    enum err err = *call->rest ? ERR_NONE : choose_server(call, &number);
    if (err)
        return err;

    if (number || text_to_int(call->rest, 0, FOUND_MOST, &number)) {
        if (number == 0 || number > found->count || found->servers[number - 1].gone)
            return refuse(&call->why, ERR_UNREACHABLE, _("No server has that number."));
        destination.target = found->servers[number - 1].target;
    } else if (!target_parse(&destination.target, call->rest, 0)) {
        return refuse(
            &call->why, ERR_USAGE,
            _("\"%s\" is not HOST, HOST:PORT or [ADDRESS]:PORT, with one port from 1 to 65535."),
            call->rest);
    }
    request_travel(call->client, destination);
    return ERR_NONE;
}
