/*
 * Two clients that play each other, or one that plays the computer. A party does one thing at a
 * time and knows which messages must follow; any other outcome ends the program.
 */
#pragma once

#include <sys/queue.h>

#include "common/proto.h"
#include "common/sys/channel.h"

struct bot {
    struct party *party;
    struct channel *channel;
    char name[NAME_SIZE];
    int seat, own_moves;
    int seen; /* moves by both, as its views have counted them */
    bool may_move;
    struct move next;
};

struct party {
    struct crowd *crowd;
    STAILQ_ENTRY(party) link;
    int number, size;
    struct bot bots[SEATS];
    struct rng rng;

    const struct game *game;
    int id; /* of the game that is running, or 0 */
    int finished;

    int awaited;          /* messages, before it has settled */
    struct bot *listener; /* who has yet to hear of the move in flight */
    int64_t moved;        /* when that was sent */
};

struct party *party_new(struct crowd *crowd, int number);
void party_free(struct party *party);

/* Starts something, at the end of which crowd_settled is called. False if there is nothing to do.
 */
typedef bool action(struct party *party);

action party_arrive, party_join_lobby;
action party_play;            /* makes one move, or begins a game */
action party_finish;          /* the same, but begins none */
action party_say, party_chat; /* the longest line, from one or from each; it may be refused */
action party_ask_who, party_ask_top;
action party_ask_history; /* and checks that it has every game that the party finished */
