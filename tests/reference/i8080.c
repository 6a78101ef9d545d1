/* An Intel 8080 with 64 KiB and a console, driven by teletypes.py. */
#include <stdint.h>

enum { BUDGET_SPENT, WANTS_KEY, SYSTEM_CALL, HALTED, PAPER_FULL };
enum { B, C, D, E, H, L, M, A };

typedef struct {
    uint8_t memory[65536], lines_run[65536], paper[65536], keys[1024], r[8];
    int32_t pc, sp, sign, zero, half, parity, carry;
    int32_t printed, key_count, keys_taken, key_wait_pc, line_cell;
    int64_t statements;
} Cpu;

#define MEM(a) s->memory[(a) & 0xFFFF]
#define WORD(a) (MEM(a) | MEM((a) + 1) << 8)
#define HL (s->r[H] << 8 | s->r[L])

static int byte(Cpu *s) { int v = MEM(s->pc); s->pc = (s->pc + 1) & 0xFFFF; return v; }
static int word(Cpu *s) { int v = byte(s); return v | byte(s) << 8; }
static uint8_t *reg(Cpu *s, int n) { return n == M ? &MEM(HL) : &s->r[n]; }
static int pair(Cpu *s, int n) { return n == 3 ? s->sp : s->r[2 * n] << 8 | s->r[2 * n + 1]; }
static void set_pair(Cpu *s, int n, int v) {
    if (n == 3) s->sp = v & 0xFFFF; else s->r[2 * n] = v >> 8, s->r[2 * n + 1] = v;
}
static void push(Cpu *s, int v) { s->sp = (s->sp - 2) & 0xFFFF; MEM(s->sp) = v; MEM(s->sp + 1) = v >> 8; }
static int pop(Cpu *s) { int v = WORD(s->sp); s->sp = (s->sp + 2) & 0xFFFF; return v; }
static int flags(Cpu *s, int v) {
    v &= 255; s->sign = v >> 7; s->zero = !v; s->parity = !__builtin_parity(v); return v;
}
static int holds(Cpu *s, int n) {
    int flag[] = {s->zero, s->carry, s->parity, s->sign};
    return flag[n >> 1] == (n & 1);
}

static void alu(Cpu *s, int op, int v) {
    int a = s->r[A], x;
    switch (op) {
    case 0: case 1: x = a + v + (op == 1 && s->carry); s->half = (a ^ v ^ x) >> 4 & 1; break;
    case 4: x = a & v; s->half = (a | v) >> 3 & 1; break;
    case 5: x = a ^ v; s->half = 0; break;
    case 6: x = a | v; s->half = 0; break;
    default: x = a - v - (op == 3 && s->carry); s->half = ~(a ^ v ^ x) >> 4 & 1;
    }
    s->carry = x >> 8 & 1;
    x = flags(s, x);
    if (op != 7) s->r[A] = x;
}

static void accumulator(Cpu *s, int op) {
    int a = s->r[A], c = s->carry;
    switch (op) {
    case 0: s->carry = a >> 7; s->r[A] = a << 1 | a >> 7; break;
    case 1: s->carry = a & 1; s->r[A] = a >> 1 | a << 7; break;
    case 2: s->carry = a >> 7; s->r[A] = a << 1 | c; break;
    case 3: s->carry = a & 1; s->r[A] = a >> 1 | c << 7; break;
    case 4: c |= a > 0x99; alu(s, 0, (s->half || (a & 15) > 9 ? 6 : 0) + (c ? 0x60 : 0)); s->carry = c; break;
    case 5: s->r[A] = ~a; break;
    case 6: s->carry = 1; break;
    case 7: s->carry = !c;
    }
}

/* Port 0: console status, active low. Port 1: console data. Port 255: sense switches. */
static int read_port(Cpu *s, int port) {
    int waiting = s->pc == s->key_wait_pc;
    if ((port == 1 || (port == 0 && waiting)) && s->keys_taken == s->key_count) { s->pc -= 2; return 0; }
    if (port == 0 && !waiting) s->lines_run[WORD(s->line_cell)] = 1, s->statements++;
    s->r[A] = port == 0 ? !waiting : port == 1 ? s->keys[s->keys_taken++] : port == 255 ? 0x20 : 0;
    return 1;
}

int run(Cpu *s, int64_t budget) {
    while (budget-- > 0) {
        int op = byte(s), y = op >> 3 & 7, z = op & 7, p = y >> 1, q = y & 1, v;
        switch (op >> 6) {
        case 1: if (op == 0x76) return HALTED; *reg(s, y) = *reg(s, z); break;
        case 2: alu(s, y, *reg(s, z)); break;
        case 0: switch (z) {
            case 1: if (q) { v = HL + pair(s, p); s->carry = v >> 16; set_pair(s, 2, v); } else set_pair(s, p, word(s)); break;
            case 2:
                v = p < 2 ? pair(s, p) : word(s);
                if (p == 2) { if (q) set_pair(s, 2, WORD(v)); else MEM(v) = s->r[L], MEM(v + 1) = s->r[H]; }
                else if (q) s->r[A] = MEM(v); else MEM(v) = s->r[A];
                break;
            case 3: set_pair(s, p, pair(s, p) + (q ? -1 : 1)); break;
            case 4: v = *reg(s, y) = flags(s, *reg(s, y) + 1); s->half = !(v & 15); break;
            case 5: v = *reg(s, y) = flags(s, *reg(s, y) - 1); s->half = (v & 15) != 15; break;
            case 6: v = byte(s); *reg(s, y) = v; break;
            case 7: accumulator(s, y);
            } break;
        case 3: switch (z) {
            case 0: if (holds(s, y)) s->pc = pop(s); break;
            case 1:
                if (q) { if (p == 2) s->pc = HL; else if (p == 3) s->sp = HL; else s->pc = pop(s); }
                else if (p < 3) set_pair(s, p, pop(s));
                else {
                    v = pop(s); s->r[A] = v >> 8; s->sign = v >> 7 & 1; s->zero = v >> 6 & 1;
                    s->half = v >> 4 & 1; s->parity = v >> 2 & 1; s->carry = v & 1;
                }
                break;
            case 2: v = word(s); if (holds(s, y)) s->pc = v; break;
            case 3: switch (y) {
                case 0: case 1: s->pc = word(s); break;
                case 2:
                    v = byte(s);
                    if (v == 254) return SYSTEM_CALL;
                    if (v == 1) { s->paper[s->printed++] = s->r[A]; if (s->printed == 65536) return PAPER_FULL; }
                    break;
                case 3: if (!read_port(s, byte(s))) return WANTS_KEY; break;
                case 4: v = pop(s); push(s, HL); set_pair(s, 2, v); break;
                case 5: v = HL; set_pair(s, 2, pair(s, 1)); set_pair(s, 1, v);
                } break;
            case 4: v = word(s); if (holds(s, y)) push(s, s->pc), s->pc = v; break;
            case 5:
                if (q) { v = word(s); push(s, s->pc); s->pc = v; }
                else push(s, p < 3 ? pair(s, p)
                    : s->r[A] << 8 | s->sign << 7 | s->zero << 6 | s->half << 4 | s->parity << 2 | 2 | s->carry);
                break;
            case 6: alu(s, y, byte(s)); break;
            case 7: push(s, s->pc); s->pc = y * 8;
            }
        }
    }
    return BUDGET_SPENT;
}
