"""What has been released may only grow: add to these lists, and never take from them."""

import inspect

import bicorp
import bicorp.dask

PAIR = "source, target"
ON_SHARDS = "client, source, target, *, languages, output"
FUNCTIONS = {
    bicorp.align: PAIR,
    bicorp.classify: PAIR,
    bicorp.cluster: PAIR,
    bicorp.compare: PAIR,
    bicorp.concordance: f"{PAIR}, term",
    bicorp.dict_convert: "dictionary, file",
    bicorp.dict_info: "dictionary",
    bicorp.dict_learn: "pairs",
    bicorp.dict_lookup: "dictionary, text",
    bicorp.dict_merge: "dictionaries, file",
    bicorp.encode: "corpus, encoder",
    bicorp.evaluate: "kind, *files",
    bicorp.experiment: "name, *files",
    bicorp.fragments: PAIR,
    bicorp.links: "pairs",
    bicorp.mine: PAIR,
    bicorp.paraphrase: "corpus",
    bicorp.recut: "results",
    bicorp.run: PAIR,
    bicorp.score: "pairs",
    bicorp.select: PAIR,
    bicorp.terms: PAIR,
    bicorp.dask.align: f"{ON_SHARDS}, sample_shards",
    bicorp.dask.cluster: f"{ON_SHARDS}, sample",
    bicorp.dask.mine: f"{ON_SHARDS}, sample_shards",
}
CLASSES = {
    bicorp.Comparison: {"comparability", "distances", "lg", "similarity", "va1", "va2"},
    bicorp.Result: {"files", "save", "summary", "tables", "to_pandas", "warnings"},
    bicorp.Table: {"columns", "rows", "to_pandas"},
}
ERRORS = {
    bicorp.BicorpError: Exception,
    bicorp.BicorpWarning: UserWarning,
    bicorp.DownloadError: OSError,
    bicorp.FileError: OSError,
    bicorp.InputError: ValueError,
    bicorp.MissingFileError: FileNotFoundError,
    bicorp.OptionError: ValueError,
    bicorp.TooLargeError: MemoryError,
}


def test_only_the_listed_names_are_exported():
    exported = {getattr(module, name) for module in (bicorp, bicorp.dask) for name in module.__all__}
    assert exported == {*FUNCTIONS, *CLASSES, *ERRORS, bicorp.__version__}
    assert {name for name in vars(bicorp) if name[0] != "_"} - {*bicorp.__all__} == {"dask", "errors"}


def test_arguments_keep_their_names_and_options_are_keywords():
    for function, expected in FUNCTIONS.items():
        given = inspect.signature(function).parameters.values()
        bare = inspect.Signature([inspect.Parameter(each.name, each.kind) for each in given])
        assert str(bare) == f"({expected}, **options)"


def test_results_keep_their_attributes():
    for kind, expected in CLASSES.items():
        assert {name for name in [*vars(kind), *kind.__annotations__] if name[0] != "_"} == expected


def test_errors_keep_their_built_in_kinds():
    assert all(issubclass(error, kind) for error, kind in ERRORS.items())
