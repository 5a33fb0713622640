; RUN: llvm-config --libs --system-libs core irreader > "%t.libs"
; RUN: %cc -std=c99 -Wall -Werror -I %{prefix}/include %{tests}/c-api/Inputs/use-tags.c \
; RUN:   -L %{prefix}/lib -Wl,-rpath,%{prefix}/lib "@%t.libs" -lstdc++ -o "%t"

; A second tag makes a set, and a repeated tag or kind changes nothing.
; RUN: "%t" attach "%s" > "%t.ll"
; RUN: FileCheck "%s" --check-prefix=IR --match-full-lines --implicit-check-not=refused < "%t.ll"
; IR:      %old = load i32, ptr %counter, align 4, !my.tag [[SET:![0-9]+]], !checked [[BOUNDS:![0-9]+]]
; IR-NEXT: %new = add i32 %old, %step, !other {{![0-9]+}}
; IR-NEXT: store i32 %new, ptr %counter, align 4, !my.tag [[SEVEN:![0-9]+]], !checked [[BOUNDS]]
; IR:      !llvm.carry = !{!0, !1}
; IR:      !0 = !{!"my.tag"}
; IR-NEXT: !1 = !{!"checked", !"all"}
; IR-NEXT: [[SET]] = !{!"llvm.carry.set", [[ONE:![0-9]+]], [[TWO:![0-9]+]]}
; IR-NEXT: [[ONE]] = !{!"one"}
; IR-NEXT: [[TWO]] = !{!"two"}
; IR:      [[SEVEN]] = !{i32 7}

; RUN: llc -mtriple=x86_64-linux -filetype=obj "%t.ll" -o "%t.o"
; RUN: llvm-tags dump "%t.o" | FileCheck "%s" --check-prefix=OBJECT
; OBJECT-DAG: load,store bump my.tag ["one"]
; OBJECT-DAG: load,store bump my.tag ["two"]
; OBJECT-DAG: load,store bump my.tag [7]
; OBJECT-DAG: load,store bump checked ["bounds"]

; Both latches get one new ID, which keeps the hint.
; RUN: "%t" loop "%s" | llvm-as | llvm-dis | FileCheck "%s" --check-prefix=LOOP
; LOOP:      br i1 %a, label %head, label %tail, !llvm.loop [[ID:![0-9]+]]
; LOOP:      br i1 %b, label %head, label %done, !llvm.loop [[ID]]
; LOOP:      [[ID]] = distinct !{[[ID]], [[HINT:![0-9]+]], [[FIRST:![0-9]+]], [[SECOND:![0-9]+]]}
; LOOP-NEXT: [[HINT]] = !{!"llvm.loop.unroll.disable"}
; LOOP-NEXT: [[FIRST]] = !{!"llvm.loop.tag", !"my.tag", [[HOT:![0-9]+]]}
; LOOP-NEXT: [[HOT]] = !{!"hot"}
; LOOP-NEXT: [[SECOND]] = !{!"llvm.loop.tag", !"other", {{![0-9]+}}}

; RUN: "%t" read "%s" | FileCheck "%s" --check-prefix=READ --match-full-lines
; READ:      version same
; READ-NEXT: kind my.tag, all: 0
; READ-NEXT: kind checked, all: 1
; READ-NEXT: 2 of my.tag: !"a" !"b"
; READ-NEXT: 2 of my.tag: !"a"
; READ-NEXT: 2 of my.tag:
; READ-NEXT: 0 of unknown:
; READ-NEXT: 0 of my.tag:
; READ-NEXT: 1 of my.tag: !"hot"
; READ-NEXT: 0 of my.tag:

; Each mistake is refused, and the module stays as it was.
; RUN: "%t" misuse "%s" > "%t.misused"
; RUN: FileCheck "%s" --check-prefix=MISUSE < "%t.misused"
; RUN: "%t" nothing "%s" > "%t.untouched"
; RUN: grep -v ^refused "%t.misused" | diff "%t.untouched" -
; MISUSE:         refused: a kind needs a name
; MISUSE-NEXT:    refused: the kind 'my.tag' is already carried with the default policy
; MISUSE-NEXT:    refused: a kind needs a name
; MISUSE-NEXT:    refused: only an instruction can have a tag
; MISUSE-COUNT-2: refused: a tag must be a metadata node, a string or a constant
; MISUSE-NEXT:    refused: 'dbg' is one of LLVM's own kinds
; MISUSE-COUNT-3: refused: a loop is given by the terminators
; MISUSE-NEXT:    refused: the latches of one loop must have the same !llvm.loop

define void @bump(ptr %counter, i32 %step) {
  %old = load i32, ptr %counter
  %new = add i32 %old, %step, !my.tag !1, !other !3
  store i32 %new, ptr %counter
  ret void
}

define void @spin(i1 %a, i1 %b) {
  br label %head
head:
  br i1 %a, label %head, label %tail, !llvm.loop !5
tail:
  br i1 %b, label %head, label %done, !llvm.loop !5
done:
  ret void
}

!llvm.carry = !{!0}
!0 = !{!"my.tag"}
!1 = !{!"llvm.carry.set", !3, !2}
!2 = !{!"llvm.carry.set", !4, !3}
!3 = !{!"a"}
!4 = !{!"b"}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.unroll.disable"}
