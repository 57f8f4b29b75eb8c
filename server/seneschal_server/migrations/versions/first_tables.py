"""Releases, campaigns and their rolls."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    roll_id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    filters = ("player", "character", "rule", "outcome", "verdict", "disputed")
    op.create_table(
        "releases",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
        sa.Column("files", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "audiences",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("role", sa.Text, primary_key=True),
        sa.Column("key_hash", sa.Text, nullable=False),
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("recent", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "rolls",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("id", roll_id, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("secret", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.Text) for name in filters),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_index("rolls_by_time", "rolls", ["campaign", "at", "id", "secret"])
    for name in filters:
        present = sa.column(name).is_not(None)
        columns = ["campaign", name, "at", "id", "secret"]
        op.create_index(f"rolls_by_{name}", "rolls", columns, sqlite_where=present, postgresql_where=present)
    op.create_table(
        "copies",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("id", roll_id, primary_key=True),
        sa.Column("bodies", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "tallies",
        sa.Column("campaign", sa.Text, primary_key=True),
        sa.Column("role", sa.Text, primary_key=True),
        sa.Column("topic", sa.Text, primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("counts", sa.LargeBinary, nullable=False),
    )
