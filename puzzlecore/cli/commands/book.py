"""Make a book of mixed puzzles from a plan.

The book has a title page, contents, each kind's rules, and answers at the back. The plan is TOML:

  title = "Rainy Days"        # also: subtitle, author, imprint, answers, letters, font, large_print
  paper = "6x9"               # a4, a5, letter, or a size such as 8x10 or 148x210mm
  press = true                # keep to a print service's rules
  seed = 7

  [cover]                     # for --cover
  blurb = "Puzzles for a wet afternoon."

  [[section]]
  title = "Welcome"
  text = "All that you need is a pencil."

  [[section]]
  kind = "sudoku"             # also: size, title, rules, rows, columns, and the kind's own flags
  count = 12
  difficulty = ["easy", "hard"]

  [[section]]
  file = "favourites.txt"

example:
  puzzlecore book plan.toml -o book.pdf --cover cover.pdf
"""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from puzzlecore.cli import flags, results
from puzzlecore.cli.console import DONE
from puzzlecore.core.errors import PuzzleError
from puzzlecore.core.text import Source


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("plan", metavar="PLAN", help="a TOML file, or - for standard input")
    flags.add_output(parser)
    flags.add_seed(parser)
    parser.add_argument("--paper", metavar="NAME", help="a name or a size such as 8x10, in place of the plan's")
    flags.add_print(parser)
    parser.add_argument("--cover", metavar="FILE", help="also write the wrap-around cover, as a PDF")
    flags.add_timeout(parser, "making the puzzles")
    flags.add_threads(parser)


def run(args: Namespace) -> int:
    # Listing the commands imports this file, and should not wait for these.
    from puzzlecore.cli.book_plan import read_plan
    from puzzlecore.cli.book_puzzles import fill
    from puzzlecore.render.cover import check_cover, write_cover
    from puzzlecore.render.document import Cover, Document
    from puzzlecore.render.saving import check_save, write_document

    if args.output is None:
        raise PuzzleError("say where the book goes, as in -o book.pdf")
    flags.check_output(args.output)
    source = Source.from_stream(sys.stdin.buffer, "stdin") if args.plan == "-" else Source.from_file(args.plan)
    folder = os.path.dirname(args.plan)
    plan = read_plan(source, folder)
    keys, paper = plan.keys, args.paper or plan.keys.paper
    texts = [keys.subtitle, keys.author, keys.imprint]
    texts += [text for it in plan.sections for text in (it.keys.title, it.keys.text, it.keys.rules) if text]
    check_save(args.output, *texts, title=keys.title, paper=paper, font=plan.font)
    if args.cover is not None:
        if not args.output.lower().endswith(".pdf"):
            raise PuzzleError("a cover is sized by the book's pages, so -o must be a .pdf", args.output)
        if os.path.realpath(args.cover) == os.path.realpath(args.output):
            raise PuzzleError("the cover needs a file of its own", args.cover)
        flags.check_output(args.cover, (".pdf",))
        check_cover(keys.cover, args.cover, folder, plan.font)
    if args.seed is None:
        args.seed = keys.seed
    seed = flags.chosen_seed(args)
    sections = fill(plan, seed, args.threads, args.timeout)
    cover = Cover(keys.subtitle, keys.author, keys.imprint)
    document = Document(sections, keys.title, keys.answers, paper, keys.letters, font=plan.font, cover=cover)
    document = replace(document, press=args.press or keys.press, large_print=args.large_print or keys.large_print)
    pages = write_document(document, args.output, args.timeout)
    if args.cover is not None:
        write_cover(document, keys.cover, pages, args.cover, folder)
    if any(section.kind and section.file is None for section in plan.sections):
        results.say_seed(args, seed)
    return DONE
