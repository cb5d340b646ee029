#pragma once

/* What people write, in a diagram or in the editor, for things that the language spells otherwise.
 */

/* The `30s` of `after 30 seconds`, or NULL for any other trigger. */
char *et_shorthand_delay(const char *trigger);

/* The code with each statement `n++` or `--n` spelled `n += 1` or `n -= 1`. */
char *et_shorthand_steps(const char *code);
