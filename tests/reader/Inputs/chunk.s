/* One chunk, as the compiler writes it, for the instruction between .Lstart and .Lend. */
	.section .llvm_tags,"o",%progbits,.Lbase
	.byte 1
	.4byte .Lchunk_end - .Lbody
.Lbody:
	WORD .Lbase, .Ltable
	.byte 13
	.uleb128 .Lend - .Lbase
	.byte 0x24
	.uleb128 .Lstart - .Lbase
	.uleb128 .Lend - .Lstart
	.byte 2, 13
.Lchunk_end:

	.section .llvm_tag_values,"",%progbits
.Ltable:
	.byte 1, 16
	.byte 1
	.asciz "k"
	.byte 6
	.asciz "_start"
	.byte 1, 1, 5
