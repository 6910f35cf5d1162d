#include "client/session/destination.h"

#include <netdb.h>
#include <stdlib.h>

#include "common/sys/charset.h"

bool destination_resolve(const struct destination *destination, struct link *link,
                         struct phrase *why)
{
    int error = destination->kind == REMOTE_SERVER ? link_resolve(link, &destination->target) : 0;
    if (error)
        phrase_add(
            why,
            _("Cannot find %s (%s); check its spelling, or use the address that navald shows."),
            destination->target.host, gai_strerror(error));
    return !error;
}

bool password_from_environment(char password[TEXT_SIZE], struct phrase *why)
{
    const char *given = charset_decode(getenv("NAVAL_PASSWORD"));
    if (text_tidy(password, TEXT_SIZE, given ? given : ""))
        return true;
    phrase_add(why, _("NAVAL_PASSWORD must be one line of UTF-8, of at most %d bytes."),
               TEXT_SIZE - 1);
    return false;
}
