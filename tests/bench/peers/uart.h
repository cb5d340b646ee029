#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    void *user;
    uint32_t left;
    uint8_t state, len, at, sum;
} Uart;

void uart_init(Uart *m, void *user);
void uart_start(Uart *m);
bool uart_send_byte(Uart *m, uint8_t b);
void uart_wait(Uart *m, uint32_t us);

void uart_action_store(Uart *m, uint8_t i, uint8_t v);
void uart_action_deliver(Uart *m, uint8_t n);
void uart_action_drop(Uart *m, uint8_t why);
