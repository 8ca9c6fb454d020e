"""Changes to Numba's compiler, which use its private internals.

A kernel becomes machine code. A rule stays LLVM bitcode, and is linked into the kernels that call
it. `benchmarks/numba_internals.py` measures each change, and gives the figures in the comments.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import binding
from numba.core import compiler, config, ir, typed_passes, types, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import FunctionPass, register_pass

# These serve `with`, comprehensions, `isinstance` and array expressions, which rules cannot use.
# Without this and `_ArgumentTypes`, the first compile is 20% longer.
SKIPPED_PASSES = {
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.InlineInlinables,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
    typed_passes.InlineOverloads,
    typed_passes.NopythonRewrites,
}


class _MachineCode(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Optimise a kernel with all of its rules once. Otherwise steps are up to 14% slower."""
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr:
                function.linkage = binding.Linkage.internal
        tuning = binding.create_pipeline_tuning_options(config.OPT)
        tuning.loop_vectorization = tuning.loop_unrolling = False  # the loops are short
        builder = binding.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(FunctionPass):  # type: ignore[misc]
    """Skip the check for a negative index, which no compiled code uses.

    Without this, fights are 5% slower, and 15% without `_MachineCode`'s single pass as well.
    """

    _name = "unsigned_indices"

    def __init__(self) -> None:  # abstract in the base class
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, signature in [*state.calltypes.items()]:
            indexes = isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem"
            if indexes and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                if isinstance(index, types.Integer):
                    del state.calltypes[node]  # this dict refuses to overwrite a key
                    state.calltypes[node] = signature.replace(args=(array, types.uintp, *value))
        return True


class _ArgumentTypes(tuple[Any, ...]):
    """Numba prints these for an event at every pass, and a record's type takes long to print."""

    def __str__(self) -> str:
        return f"{len(self)} arguments"


class KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (passes,) = super().define_pipelines()
        passes.add_pass_after(_UnsignedIndices, typed_passes.NopythonRewrites)
        passes.passes = [one for one in passes.passes if one[0] not in SKIPPED_PASSES]
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.args = _ArgumentTypes(self.state.args)
        if self.state.library is None:
            self.state.library = _MachineCode(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
        return super().compile_extra(function)


class Bitcode(JITCodeLibrary):  # type: ignore[misc]
    """A rule's code. Machine code for each would make the first compile 86% longer."""

    def _optimize_final_module(self) -> None:
        """The kernel does this once, so that it is not repeated by every caller."""

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True
        self.hold(super()._get_module_for_linking().as_bitcode())

    def hold(self, bitcode: bytes) -> None:
        self.bitcode, self._finalized = bitcode, True
        self._final_module = self._shared_module = None

    def _get_module_for_linking(self) -> Any:
        return binding.parse_bitcode(self.bitcode)


class RuleCompiler(KernelCompiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        context = self.state.targetctx
        self.state.flags.no_compile = True
        self.state.library = Bitcode(context.codegen(), function.__qualname__)
        result = super().compile_extra(function)
        # Callers look a function up by its entry point. Bitcode has none, so use its descriptor.
        context.insert_user_function(result.fndesc, result.fndesc, [result.library])
        return result._replace(entry_point=result.fndesc)


class NoAliasCompiler(RuleCompiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        """A write to one argument forces no new read of the rest. Steps are up to 5% faster."""
        self.state.flags.noalias = True
        return super().compile_extra(function)
