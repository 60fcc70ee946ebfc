//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// What each function computes is defined by its twin in kernel_test.go.

// The assembler lacks these instructions. Their operands are numbers of vector
// registers, and the destination comes last. A lane has 1<<size bytes.
#define BIC(m, n, d)        WORD $(0x4e601c00 | m<<16 | n<<5 | d)
#define CLZ(size, n, d)     WORD $(0x6e204800 | size<<22 | n<<5 | d)
#define CMHI(size, m, n, d) WORD $(0x6e203400 | size<<22 | m<<16 | n<<5 | d)
#define UMAXV(size, n, d)   WORD $(0x6e30a800 | size<<22 | n<<5 | d)

DATA wideConstants<>+0(SB)/8, $0x0000000100000000 // the lanes' numbers
DATA wideConstants<>+8(SB)/8, $0x0000000300000002
DATA wideConstants<>+16(SB)/8, $0x0000040200000401 // a lane's bit, and above that its bytes
DATA wideConstants<>+24(SB)/8, $0x0000040800000404
GLOBL wideConstants<>(SB), RODATA|NOPTR, $32

DATA narrowConstants<>+0(SB)/8, $0x0003000200010000
DATA narrowConstants<>+8(SB)/8, $0x0007000600050004
DATA narrowConstants<>+16(SB)/8, $0x0208020402020201
DATA narrowConstants<>+24(SB)/8, $0x0280024002200210
GLOBL narrowConstants<>(SB), RODATA|NOPTR, $32

#define DST      R0
#define SRC      R1
#define FROM     R2
#define REST     R3
#define OUT      R4
#define SHUFFLES R5
#define CHOSEN   R6
#define SCRATCH  R7

// The vector registers are:
//
//	V0 to V4    the nodes' cols, rising, falling, trail and older
//	V5, V6      their free squares, and the queen of this round
//	V7 to V10   the children's cols, rising, falling and trail
//	V11         not zero in the lanes whose child is kept
//	V12 to V14  scratch
//	V16 to V18  the allowed columns of the three rows
//	V19         all ones unless lookTwice
//	V20, V21    the lanes' numbers, and their bits and bytes
//	V22, V23    zero, and the number of the last column

#define FIELD(size, which) (which*const_fieldSize<<size)

#define STORE(size, which, value) \
	VTBL  V12.B16, [value.B16], V13.B16 \
	FMOVQ F13, FIELD(size, which)(OUT)

// EXPAND takes a vector of nodes at a time. Each round of the inner loop gives every
// lane its lowest free square, until no lane has one. T is the arrangement of the lanes.
// It expects the masks, and lookTwice, in R8 to R11.
#define EXPAND(T, size, constants) \
	VDUP  R8, V16.T                           \
	VDUP  R9, V17.T                           \
	VDUP  R10, V18.T                          \
	SUB   $1, R11                             \
	VDUP  R11, V19.T                          \
	MOVD  $constants(SB), SCRATCH             \
	VLD1  (SCRATCH), [V20.B16, V21.B16]       \
	VEOR  V22.B16, V22.B16, V22.B16           \
	MOVD  $((8<<size)-1), SCRATCH             \
	VDUP  SCRATCH, V23.T                      \
	MOVD  DST, OUT                            \
	ADD   FROM<<size, SRC                     \
	SUBS  FROM, REST                          \
	BLE   done                                \
nodes:                                        \
	FMOVQ FIELD(size, 0)(SRC), F0             \
	FMOVQ FIELD(size, 1)(SRC), F1             \
	FMOVQ FIELD(size, 2)(SRC), F2             \
	FMOVQ FIELD(size, 3)(SRC), F3             \
	FMOVQ FIELD(size, 4)(SRC), F4             \
	VSHL  $(size+3), V3.T, V3.T               \
	VADD  V23.T, V3.T, V3.T                   \
	VORR  V0.B16, V1.B16, V5.B16              \
	VORR  V2.B16, V5.B16, V5.B16              \
	BIC(5, 16, 5)                             \
	VDUP  REST, V12.T                         \
	CMHI(size, 20, 12, 12)                    \
	VAND  V12.B16, V5.B16, V5.B16             \
children:                                     \
	VSUB  V5.T, V22.T, V6.T                   \
	VAND  V5.B16, V6.B16, V6.B16              \
	VEOR  V6.B16, V5.B16, V5.B16              \
	VORR  V6.B16, V0.B16, V7.B16              \
	VORR  V6.B16, V1.B16, V8.B16              \
	VUSHR $1, V8.T, V8.T                      \
	VORR  V6.B16, V2.B16, V9.B16              \
	VADD  V9.T, V9.T, V9.T                    \
	CLZ(size, 6, 10)                          \
	VSUB  V10.T, V3.T, V10.T                  \
	VORR  V7.B16, V8.B16, V11.B16             \
	VORR  V9.B16, V11.B16, V11.B16            \
	BIC(11, 17, 11)                           \
	VUMIN V6.T, V11.T, V11.T                  \
	VUSHR $1, V8.T, V12.T                     \
	VADD  V9.T, V9.T, V13.T                   \
	VORR  V7.B16, V12.B16, V12.B16            \
	VORR  V13.B16, V12.B16, V12.B16           \
	BIC(12, 18, 12)                           \
	VORR  V19.B16, V12.B16, V12.B16           \
	VUMIN V12.T, V11.T, V11.T                 \
	VCMTST V11.T, V11.T, V11.T                \
	VAND  V21.B16, V11.B16, V11.B16           \
	VADDV V11.T, V11                          \
	FMOVS F11, CHOSEN                         \
	UBFIZ $4, CHOSEN, $8, SCRATCH             \
	ADD   SHUFFLES, SCRATCH                   \
	FMOVQ (SCRATCH), F12                      \
	STORE(size, 0, V7)                        \
	STORE(size, 1, V8)                        \
	STORE(size, 2, V9)                        \
	STORE(size, 3, V10)                       \
	STORE(size, 4, V4)                        \
	ADD   CHOSEN>>8, OUT                      \
	UMAXV(2, 5, 14)                           \
	FMOVS F14, SCRATCH                        \
	CBNZW SCRATCH, children                   \
	ADD   $16, SRC                            \
	SUBS  $(16>>size), REST                   \
	BGT   nodes                               \
done:                                         \
	SUB   DST, OUT                            \
	LSR   $size, OUT

// func expandNEON(dst, src *level[uint32], from, to int, allowed rowMasks, lookTwice bool) int
TEXT ·expandNEON(SB), NOSPLIT, $0-56
	MOVD  dst+0(FP), DST
	MOVD  src+8(FP), SRC
	MOVD  from+16(FP), FROM
	MOVD  to+24(FP), REST
	MOVWU allowed_row+32(FP), R8
	MOVWU allowed_next+36(FP), R9
	MOVWU allowed_after+40(FP), R10
	MOVBU lookTwice+44(FP), R11
	MOVD  $·wideShuffles(SB), SHUFFLES
	EXPAND(S4, 2, wideConstants<>)
	MOVD  OUT, ret+48(FP)
	RET

// func expandNarrowNEON(dst, src *level[uint16], from, to int, allowed rowMasks, lookTwice bool) int
TEXT ·expandNarrowNEON(SB), NOSPLIT, $0-56
	MOVD  dst+0(FP), DST
	MOVD  src+8(FP), SRC
	MOVD  from+16(FP), FROM
	MOVD  to+24(FP), REST
	MOVWU allowed_row+32(FP), R8
	MOVWU allowed_next+36(FP), R9
	MOVWU allowed_after+40(FP), R10
	MOVBU lookTwice+44(FP), R11
	MOVD  $·narrowShuffles(SB), SHUFFLES
	EXPAND(H8, 1, narrowConstants<>)
	MOVD  OUT, ret+48(FP)
	RET

#define KEYS  R1
#define COUNT R2
#define MINE  R8
#define OTHER R9
#define PLACE R10

// PUT stores the next key at the place that one lane holds.
#define PUT(lane) \
	VMOV   lane, PLACE               \
	MOVD.P 8(MINE), SCRATCH          \
	MOVD   SCRATCH, (DST)(PLACE<<3)  \
	SUB    $1, REST                  \
	CBZ    REST, sorted

// sortNEON finds the place of each key by counting the keys below it, for eight keys at a time.
//
// func sortNEON(dst, keys []uint64)
TEXT ·sortNEON(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), DST
	MOVD keys_base+24(FP), KEYS
	MOVD keys_len+32(FP), COUNT
	MOVD KEYS, MINE
	MOVD COUNT, REST
	CBZ  REST, sorted

group:
	VLD1 (MINE), [V0.D2, V1.D2, V2.D2, V3.D2]
	VEOR V4.B16, V4.B16, V4.B16
	VEOR V5.B16, V5.B16, V5.B16
	VEOR V6.B16, V6.B16, V6.B16
	VEOR V7.B16, V7.B16, V7.B16
	MOVD KEYS, OTHER
	MOVD COUNT, SCRATCH

compare:
	VLD1R.P 8(OTHER), [V8.D2]
	CMHI(3, 8, 0, 9)
	CMHI(3, 8, 1, 10)
	CMHI(3, 8, 2, 11)
	CMHI(3, 8, 3, 12)
	VSUB    V9.D2, V4.D2, V4.D2
	VSUB    V10.D2, V5.D2, V5.D2
	VSUB    V11.D2, V6.D2, V6.D2
	VSUB    V12.D2, V7.D2, V7.D2
	SUB     $1, SCRATCH
	CBNZ    SCRATCH, compare
	PUT(V4.D[0])
	PUT(V4.D[1])
	PUT(V5.D[0])
	PUT(V5.D[1])
	PUT(V6.D[0])
	PUT(V6.D[1])
	PUT(V7.D[0])
	PUT(V7.D[1])
	B group

sorted:
	RET
