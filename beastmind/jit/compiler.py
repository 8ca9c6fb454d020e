"""How Numba is made to build, keep and load the two kinds of function that `compiling` marks.

A kernel becomes machine code. A rule stays LLVM bitcode, to be linked into the kernels that call
it: machine code of its own would never run, and costs much of the first run's time and memory.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import binding
from numba.core import compiler, config, ir, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typed_passes import NopythonRewrites


class _MachineCode(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """One pass over a kernel with all of its rules, which nothing outside it can call."""
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr:
                function.linkage = binding.Linkage.internal
        tuning = binding.create_pipeline_tuning_options(config.OPT)
        tuning.loop_vectorization = tuning.loop_unrolling = False  # the loops are short
        builder = binding.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(FunctionPass):  # type: ignore[misc]
    """No compiled code counts from an array's end, and allowing for it slows every access."""

    _name = "unsigned_indices"

    def __init__(self) -> None:  # abstract in the base class
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for node, signature in [*state.calltypes.items()]:
            indexes = isinstance(node, ir.SetItem) or getattr(node, "op", None) == "getitem"
            if indexes and isinstance(signature.args[0], types.Array):
                array, index, *value = signature.args
                if isinstance(index, types.Integer):
                    del state.calltypes[node]  # it refuses to overwrite
                    state.calltypes[node] = signature.replace(args=(array, types.uintp, *value))
        return True


class KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        (passes,) = super().define_pipelines()
        passes.add_pass_after(_UnsignedIndices, NopythonRewrites)
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        if self.state.library is None:
            self.state.library = _MachineCode(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
        result = super().compile_extra(function)
        # Numba would keep each function's typed source, for inspection.
        result.fndesc.typemap = result.fndesc.calltypes = None
        return result._replace(type_annotation=None, metadata=None)


class Bitcode(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """That is left to the kernel. Done here, it would be repeated by every caller's caller."""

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
        # Callers look a function up by its entry point. With none, its description serves.
        context.insert_user_function(result.fndesc, result.fndesc, [result.library])
        return result._replace(entry_point=result.fndesc)


class StubCompiler(RuleCompiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        """Its arguments are apart, so a write to one forces no new read of the rest."""
        self.state.flags.noalias = True
        return super().compile_extra(function)
