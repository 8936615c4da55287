"""One file for each command: NAME.py is `puzzlecore NAME`, and is imported only when it is used or listed.

A command's docstring is its help: the first line is its summary, and the rest is shown below the flags. It has

    KIND_OPTIONS = ("read", "search")   Optional. The command's first word is then KIND, `args.kind` is that Kind,
                                        and the kind's Options with one of these uses become flags, which
                                        `flags.kind_options(args, use)` gathers.
    def add_arguments(parser): ...      Its other words and flags. Take the common ones from cli/flags.py.
    def run(args) -> int: ...           Does the work and returns an exit status from cli/console.py.

Read INPUT with cli/inputs.py, and show or save with cli/results.py. Results go to `console.show` and messages to
`console.say`. Raise PuzzleError for bad input and let SearchTimeout pass: each becomes one line and its status.
"""
