"""The options that several commands share."""

import click

sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
domains = click.option(
    "--domain", "domains", metavar="NAME|PATH", multiple=True, help="Use only these domains. Repeatable."
)
base_url = click.option("--base-url", metavar="URL", help="Where the files came from.")
as_of = click.option("--as-of", metavar="DATE", help="When the files were saved.  [default: their modification time]")
ignore = click.option(
    "--ignore", metavar="[HOST=]SELECTOR", multiple=True, help="Leave out these parts (CSS). Repeatable."
)
names = click.option("--names", metavar="FILE", help="Names that are known, such as those of performers: one a line.")
table_model = click.option(
    "--table-model", metavar="FILE", help="Tell the types of tables with this model from train-tables."
)
