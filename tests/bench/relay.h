/* The floor: navald's own TLS and framing, with nothing behind them. */
#pragma once

/* Pairs connections as they come, acknowledges each frame and forwards it. Ends on a signal. */
_Noreturn void relay_serve(void);
