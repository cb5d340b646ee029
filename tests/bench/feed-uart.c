/* Feeds the frame parser the bytes in a file, some number of times, and prints a sum of its calls.
 * HEADER says which parser, and VALUE is the type that it gives to actions. */

#include HEADER

#include <stdio.h>
#include <stdlib.h>

enum {
    BYTES_PER_MS = 11, /* at 115,200 baud */
    BYTES_PER_SILENCE = 100 * BYTES_PER_MS,
};

static uint32_t noted;

void uart_action_store(Uart *m, VALUE i, VALUE v)
{
    noted = noted * 3 + (uint32_t)(i + v);
}

void uart_action_deliver(Uart *m, VALUE n)
{
    noted = noted * 5 + (uint32_t)n;
}

void uart_action_drop(Uart *m, VALUE why)
{
    noted = noted * 7 + (uint32_t)why;
}

int main(int argc, char **argv)
{
    static unsigned char bytes[1 << 16];
    FILE *file = argc == 3 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return 2;
    size_t length = fread(bytes, 1, sizeof bytes, file);
    Uart m;
    uart_init(&m, NULL);
    uart_start(&m);
    for (long rounds = strtol(argv[2], NULL, 10); rounds > 0; rounds--) {
        for (size_t at = 0; at + BYTES_PER_MS <= length; at += BYTES_PER_MS) {
            for (size_t i = at; i < at + BYTES_PER_MS; i++)
                uart_send_byte(&m, bytes[i]);
            uart_wait(&m, at % BYTES_PER_SILENCE ? 1000 : 20000);
        }
    }
    printf("%lu\n", (unsigned long)noted);
    return fclose(file);
}
