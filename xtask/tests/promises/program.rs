//! Random functions in which each access has its own global, each call its own callee, and
//! each computation its own immediate.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    Load,
    Store,
    Call,
    Immediate,
}

/// An instruction that can be recognized in machine code, by its index among the steps.
pub struct Step {
    pub work: Work,
    line: usize,
}

pub struct Program {
    rng: Rng,
    lines: Vec<String>,
    declarations: String,
    pub steps: Vec<Step>,
    /// The values that are available here.
    values: Vec<String>,
    names: usize,
    block: String,
}

/// No fold of other immediates gives this one.
pub fn immediate(step: usize) -> usize {
    0x1234_0001 + 0x1010 * step
}

impl Program {
    pub fn generate(seed: u64, functions: usize) -> Self {
        let mut program = Self {
            rng: Rng::with_seed(seed),
            lines: Vec::new(),
            declarations: String::new(),
            steps: Vec::new(),
            values: Vec::new(),
            names: 0,
            block: String::new(),
        };
        for function in 0..functions {
            program.lines.push(format!("define i32 @f{function}(i32 %a, i32 %b) nounwind {{"));
            program.values = vec!["%a".into(), "%b".into()];
            program.label("entry");
            program.statements(2);
            let result = program.value();
            program.lines.push(format!("  ret i32 {result}\n}}"));
        }
        program
    }

    /// The module, with the tags that `kinds_of` gives to each step. A node holds its step.
    pub fn text(&self, kinds_of: impl Fn(usize) -> Vec<&'static str>) -> String {
        let (mut lines, mut nodes) = (self.lines.clone(), String::new());
        for (index, step) in self.steps.iter().enumerate() {
            for kind in kinds_of(index) {
                lines[step.line] += &format!(", !{kind} !{index}");
            }
            nodes += &format!("!{index} = !{{!\"step{index}\"}}\n");
        }
        format!("{}{}\n{nodes}", self.declarations, lines.join("\n"))
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("n{}", self.names)
    }

    fn label(&mut self, name: &str) {
        self.lines.push(format!("{name}:"));
        self.block = name.to_owned();
    }

    fn value(&mut self) -> String {
        let recent = self.values.len().saturating_sub(3);
        self.values[self.rng.usize(recent..self.values.len())].clone()
    }

    fn define(&mut self, expression: String) -> String {
        let name = format!("%{}", self.name());
        self.lines.push(format!("  {name} = {expression}"));
        name
    }

    /// Makes the last line a step.
    fn record(&mut self, work: Work) {
        self.steps.push(Step { work, line: self.lines.len() - 1 });
    }

    fn global(&mut self, ty: &str) -> String {
        let name = format!("@s{}", self.steps.len());
        self.declarations += &format!("{name} = external dso_local global {ty}\n");
        name
    }

    fn resize(&mut self, value: String, from: u32, to: u32) -> String {
        match from.cmp(&to) {
            std::cmp::Ordering::Less => self.define(format!("sext i{from} {value} to i{to}")),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.define(format!("trunc i{from} {value} to i{to}")),
        }
    }

    fn statements(&mut self, depth: usize) {
        for _ in 0..self.rng.usize(2..7) {
            let (x, y, step) = (self.value(), self.value(), self.steps.len());
            let bits = [8, 16, 32, 32, 64, 128][self.rng.usize(..6)];
            let result = match self.rng.usize(..if depth == 0 { 8 } else { 10 }) {
                0 | 1 => {
                    let global = self.global(&format!("i{bits}"));
                    let loaded = self.define(format!("load i{bits}, ptr {global}"));
                    self.record(Work::Load);
                    self.resize(loaded, bits, 32)
                }
                2 | 3 => {
                    let (value, global) =
                        (self.resize(x, 32, bits), self.global(&format!("i{bits}")));
                    self.lines.push(format!("  store i{bits} {value}, ptr {global}"));
                    self.record(Work::Store);
                    continue;
                }
                4 => {
                    self.declarations += &format!("declare dso_local i32 @s{step}(i32, i32)\n");
                    let result = self.define(format!("call i32 @s{step}(i32 {x}, i32 {y})"));
                    self.record(Work::Call);
                    result
                }
                5 => {
                    let opcode = ["add", "xor", "mul"][self.rng.usize(..3)];
                    let result = self.define(format!("{opcode} i32 {x}, {}", immediate(step)));
                    self.record(Work::Immediate);
                    result
                }
                6 => {
                    let opcode = ["add", "sub", "and", "or"][self.rng.usize(..4)];
                    self.define(format!("{opcode} i32 {x}, {y}"))
                }
                7 => {
                    let is_less = self.define(format!("icmp slt i32 {x}, %b"));
                    self.define(format!("select i1 {is_less}, i32 {y}, i32 %a"))
                }
                8 => self.branch(&x, depth - 1),
                _ => self.repeat(&x, depth - 1),
            };
            self.values.push(result);
        }
    }

    /// A nested sequence. Returns its last value, which is then out of reach.
    fn nested(&mut self, depth: usize) -> String {
        let outer = self.values.len();
        self.statements(depth);
        let last = self.value();
        self.values.truncate(outer);
        last
    }

    fn branch(&mut self, on: &str, depth: usize) -> String {
        let [then, otherwise, join] = [self.name(), self.name(), self.name()];
        let condition = self.define(format!("icmp ult i32 {on}, %a"));
        self.lines.push(format!("  br i1 {condition}, label %{then}, label %{otherwise}"));
        let sides = [then, otherwise].map(|side| {
            self.label(&side);
            let value = self.nested(depth);
            self.lines.push(format!("  br label %{join}"));
            format!("[{value}, %{}]", self.block)
        });
        self.label(&join);
        self.define(format!("phi i32 {}", sides.join(", ")))
    }

    fn repeat(&mut self, bound: &str, depth: usize) -> String {
        let [head, latch, exit, next] = [self.name(), self.name(), self.name(), self.name()];
        self.lines.push(format!("  br label %{head}"));
        let from = self.block.clone();
        self.label(&head);
        let counter = self.define(format!("phi i32 [0, %{from}], [%{next}, %{latch}]"));
        let last = self.nested(depth);
        self.lines.push(format!("  br label %{latch}\n{latch}:\n  %{next} = add i32 {counter}, 1"));
        let is_done = self.define(format!("icmp eq i32 %{next}, {bound}"));
        self.lines.push(format!("  br i1 {is_done}, label %{exit}, label %{head}"));
        self.label(&exit);
        last
    }
}
