//go:build !purego

#include "textflag.h"

#define FIRST R0
#define NEXT  R1
#define COUNT R2
#define MORE  R3
#define QUERY R4
#define TABLE R5
#define ENTRY R6
#define LEFT  R7

// LOCATE points ENTRY at the vector for the query's next chunk.
#define LOCATE \
	AND $63, QUERY, ENTRY      \
	ADD ENTRY<<6, TABLE, ENTRY \
	LSR $6, QUERY              \
	ADD $4096, TABLE

// NARROW keeps in V0 to V3 the patterns that also fit the next chunk.
#define NARROW \
	LOCATE                                         \
	VLD1 (ENTRY), [V4.B16, V5.B16, V6.B16, V7.B16] \
	VAND V4.B16, V0.B16, V0.B16                    \
	VAND V5.B16, V1.B16, V1.B16                    \
	VAND V6.B16, V2.B16, V2.B16                    \
	VAND V7.B16, V3.B16, V3.B16

// func matchTablesNEON(tables *[maxChunks][1 << chunkBits]vector, queries []uint64, chunks int) uint64
TEXT ·matchTablesNEON(SB), NOSPLIT, $0-48
	MOVD tables+0(FP), FIRST
	MOVD queries_base+8(FP), NEXT
	MOVD queries_len+16(FP), COUNT
	MOVD chunks+32(FP), MORE
	SUB  $5, MORE                  // chunks beyond minChunks
	VEOR V16.B16, V16.B16, V16.B16 // the sum
	CBZ  COUNT, done

loop:
	MOVD.P 8(NEXT), QUERY
	MOVD   FIRST, TABLE
	LOCATE
	VLD1   (ENTRY), [V0.B16, V1.B16, V2.B16, V3.B16]
	NARROW
	NARROW
	NARROW
	NARROW
	MOVD   MORE, LEFT
	CBZ    LEFT, tally

chunk:
	NARROW
	SUB  $1, LEFT
	CBNZ LEFT, chunk

tally:
	VCNT    V0.B16, V0.B16
	VCNT    V1.B16, V1.B16
	VCNT    V2.B16, V2.B16
	VCNT    V3.B16, V3.B16
	VADD    V1.B16, V0.B16, V0.B16
	VADD    V3.B16, V2.B16, V2.B16
	VADD    V2.B16, V0.B16, V0.B16
	VUADDLV V0.B16, V0
	VADD    V0.D2, V16.D2, V16.D2
	SUB     $1, COUNT
	CBNZ    COUNT, loop

done:
	VMOV V16.D[0], COUNT
	MOVD COUNT, ret+40(FP)
	RET
