/* The floor: navald's own TLS settings and frames on plain bufferevents, with nothing behind. */
#pragma once

/* Pairs connections as they come, acknowledges each frame and forwards it. Ends on a signal. */
_Noreturn void relay_serve(void);
