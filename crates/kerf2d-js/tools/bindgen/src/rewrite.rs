//! Two savings that stable Rust has no switch for. Neither changes a result.

use walrus::ir::{Instr, InstrSeq, UnaryOp, Unop, VisitorMut, dfs_pre_order_mut};
use walrus::{Function, FunctionId, Module};

pub(crate) fn rewrite_calls(module: &mut Module) {
    let roots = module.funcs.iter().filter_map(|function| Some((function.id(), square_root(function)?)));
    let mut rewriter = Rewriter { roots: roots.collect() };
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut rewriter, function, function.entry_block());
    }
}

/// glam takes square roots from libm, which works them out in software on wasm. Both ways round correctly.
fn square_root(function: &Function) -> Option<UnaryOp> {
    let path = function.name.as_deref()?.strip_prefix("libm")?;
    match path.split_once("::math::sqrt::")?.1.split("::").next()? {
        "sqrtf" => Some(UnaryOp::F32Sqrt),
        "sqrt" => Some(UnaryOp::F64Sqrt),
        _ => None,
    }
}

struct Rewriter {
    roots: Vec<(FunctionId, UnaryOp)>,
}

impl VisitorMut for Rewriter {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instruction, _) in &mut sequence.instrs {
            if let Instr::Call(call) = instruction
                && let Some(&(_, op)) = self.roots.iter().find(|(root, _)| *root == call.func)
            {
                *instruction = Unop { op }.into();
            }
        }
        // A call that never returns is a panic, whose message this target shows to nobody. It still traps.
        if let [.., (Instr::Call(_), _), (Instr::Unreachable(_), _)] = sequence.instrs[..] {
            sequence.instrs.remove(sequence.instrs.len() - 2);
        }
    }
}
