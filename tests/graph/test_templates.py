"""What every template promises in its header."""

import re

import duckdb
import jinja2
import pytest
from helpers import ORDERS, ROOT, SAMPLE, rows, table
from jinja2 import meta

import duckslope
from duckslope.graph import planning, rendering
from duckslope.graph.templates import all_relations, model_relations, relation
from duckslope.sql_folder import SQL_FOLDER


@pytest.fixture(scope="module")
def complete(tmp_path_factory):
    """A model with every optional relation."""
    network = table((1, 2), (2, 901), columns=("truster", "trustee"))
    for_model = planning.for_model
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(planning, "for_model", lambda run: for_model(run).planned(stores_nearest_items=True))
        model = duckslope.build(
            SAMPLE,
            tmp_path_factory.mktemp("all") / "all.duckdb",
            events=ORDERS,
            network=network,
            hops=2,
            method="blend",
            items=ROOT / "data/items.csv",
            verdicts=table((901, True), columns=("user_id", "is_fake")),
        )
    with model:
        yield model


@pytest.mark.parametrize("name", model_relations())
def test_header_matches_the_relation(complete, name):
    template = model_relations()[name]
    attributes = ["title", "category", "price", "in_stock"] if name == "items" else []
    more = dict.fromkeys(attributes, "A column of --items.")
    columns = f"select column_name, comment from duckdb_columns() where table_name = '{name}'"
    assert rows(complete, columns + " and database_name = 'model' order by column_index") == list(
        (template.columns | more).items()
    )
    comment = (
        f"select comment from duckdb_{template.materialized}s() where {template.materialized}_name = '{name}'"
    )
    assert rows(complete, comment + " and database_name = 'model'") == [(template.summary,)]
    if template.key:
        some_users = "where user_id in ('1', '7', '42', '901')" if "user_id" in template.columns else ""
        key = ", ".join(template.key)
        assert (
            rows(
                complete,
                f"select {key} from {template.name_in_model} {some_users} group by all having count(*) > 1",
            )
            == []
        )


def test_the_file_holds_nothing_undeclared(complete):
    assert {
        name for (name,) in rows(complete, "select name from (show all tables) where database = 'model'")
    } == set(model_relations())


def test_the_rendered_script_derives_the_same_model():
    ratings = (
        duckdb.read_parquet(str(SAMPLE)).filter("user_id < 80").select("* replace (4 * rating - 9 as rating)")
    )
    ratings.write_parquet("ratings.parquet")
    query = """
        select item_id, round(prediction, 9), rank
        from predictions left join recommendations using (user_id, item_id)
        where user_id = 42 order by item_id"""
    with duckdb.connect() as connection, duckslope.build("ratings.parquet") as model:
        connection.execute("create table ratings as from 'ratings.parquet'")
        connection.execute(duckslope.render())
        for asked in (query, "select count(*), round(sum(score), 6) from recommendation_scores"):
            assert connection.execute(asked).fetchall() == rows(model, asked)


@pytest.mark.parametrize(
    "name", [name for name, found in model_relations().items() if found.schema == "main"]
)
def test_every_relation_renders_as_one_select(name):
    (statement,) = duckdb.extract_statements(duckslope.render(name, hops=2, network="links.csv"))
    assert statement.type == duckdb.StatementType.SELECT


def test_render_follows_the_settings():
    assert "rating * coalesce(trust_ratio, 1)" in duckslope.render("trusted_ratings", trust="scale")
    assert "rating * coalesce(trust_ratio, 1)" not in duckslope.render("trusted_ratings")


def test_formatting_changes_no_token():
    def tokens(sql):
        return re.sub(r"\s", "", re.sub(r"('[^']*')|--.*", r"\1", sql)).lower()

    context = rendering.Context(table_of=lambda node: relation(node.name).name_in_model)
    for name in ("predictions_blend", "explanations", "recommendation_scores"):
        assert tokens(duckslope.render(name)) == tokens(rendering.render(rendering.Node(name), context).sql)


@pytest.mark.parametrize(
    ("name", "unused"),
    [
        ("trusted_ratings", "internal"),
        ("item_deviations", "covariance|like_|centered"),
        ("user_similarities", "trust|residual"),
        ("predictions_fused_weighted", r"\btrust\b|covariance|residual|user_bias"),
    ],
)
def test_the_papers_relations_show_only_what_they_use(name, unused):
    assert re.findall(rf"{unused}|from \(\s*(?:select|with)", duckslope.render(name)) == []


def test_a_template_reads_only_what_it_declares():
    environment = jinja2.Environment()
    macros = "".join(path.read_text(encoding="utf-8") for path in SQL_FOLDER.glob("macros/*.sql"))
    given = {"ref", "inline", "literal", "identifier", "methods", "dataset", "plan", "settings", "sizes"}
    given |= set(re.findall(r"macro (\w+)", macros))

    def read(source):
        # A name that one branch sets counts as read from outside.
        own = re.findall(r"\w+", " ".join(re.findall(r"set ([\w, ]+) ", source)))
        return meta.find_undeclared_variables(environment.parse(source)) - given - set(own)

    assert read(macros) == set()
    for found in all_relations():
        declared = {*found.parameters, *found.defaults} - given
        assert read(found.path.read_text(encoding="utf-8")) == declared, found.path
        assert "block" not in declared or found.path.parent.name != "methods"
    with pytest.raises(TypeError, match=r"checksum.sql takes \['kind', 'rows'\]"):
        rendering.select("checksum", rows="ratings")


def test_no_two_templates_share_a_name():
    paths = [
        path for path in SQL_FOLDER.rglob("*.sql") if not {"macros", "scopes", "engines"} & {*path.parts[-3:]}
    ]
    names = [path.stem.replace("_", "") for path in paths]
    assert len(set(names)) == len(names)
