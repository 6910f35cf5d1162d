/* A request's frame, and the names and text in it. */
#include <string.h>

#include "common/proto.h"
#include "tests/fuzz/support/fuzz.h"
#include "tests/fuzz/support/output.h"

/* The client sends a name as it is shown, so the server must read that as the same name. */
static void check_name(const char *typed)
{
    struct name name, again;
    if (name_parse(&name, typed))
        return;
    REQUIRE(is_harmless(name.shown, strlen(name.shown)));
    REQUIRE(name_parse(&again, name.shown) == ERR_NONE);
    REQUIRE(strcmp(again.shown, name.shown) == 0 && strcmp(again.folded, name.folded) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct request request, cut;
    if (size > REQUEST_SIZE || !request_decode(&request, (struct bytes){data, size}))
        return 0;

    const char *const texts[] = {request.name, request.lobby, request.game, request.text};
    for (int i = 0; i < COUNT(texts); i++) {
        REQUIRE(is_harmless(texts[i], strlen(texts[i])));
        check_name(texts[i]);
    }

    /* Whatever was read is written back the same, and none of it could have been left out. */
    uint8_t buffer[REQUEST_SIZE];
    struct bytes frame = request_encode(&request, buffer);
    REQUIRE(frame.size > 0);
    /* But for too many rows, and for abilities, of which the unknown are dropped. */
    if (request.rows >= PAGE_ROWS || request.type == REQ_HELLO) {
        REQUIRE(request_decode(&cut, frame) && cut.rows == request.rows && cut.run == request.run);
        return 0;
    }
    REQUIRE(same_bytes(frame, (struct bytes){data, MIN(size, frame.size)}));
    struct bytes shorter = {data, frame.size - 1};
    REQUIRE(request_decode(&cut, shorter) ? !SAME_MEMORY(cut, request) : !!request_fault(shorter));
    return 0;
}
