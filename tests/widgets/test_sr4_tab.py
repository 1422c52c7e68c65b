from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel


def shown(view):
    return " | ".join(label.text() for label in view.findChildren(QLabel) if label.isVisible())


def test_the_common_roll_is_one_number_and_enter(player, window):
    for pool in ("12", "5"):
        player.keys(*pool, "Return")
        assert len(window.view().result.dice.rows[0].throws) == int(pool)


def test_typed_dice_read_as_in_the_source(player):
    view = player.tab(1)
    player.type(view.form["pool"], "3")
    player.click(view.options.dice_rules.button)
    player.click(view.form["roll_again"])
    assert player.roll_with("5,3,6,6,4") == "3 hits"
    assert "[5!,3,6!»6!»4] = 3" in view.result.working.toPlainText()
    assert view.result_card.formula.text() == "shrun4(1d6,3,5,6,1)"
    assert player.roll_with("1 1 3") == "Critical glitch"
    player.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().text().startswith("Pool 3: Critical glitch\n[1,1,3≡C] = 0")


def test_another_die(player):
    view = player.tab(1)
    player.click(view.options.dice_rules.button)
    for key, text in (("pool", "2"), ("die", "2d6"), ("target", "8"), ("fail", "3")):
        player.type(view.form[key], text)
    assert player.roll_with("6 6 1 2") == "1 hit, glitch"
    player.type(view.form["die"], "2d")
    assert "is missing after" in shown(view)


def test_a_bad_number_is_refused_beside_its_field_and_nothing_rolls(player, workspace):
    view = player.tab(1)
    player.type(view.form["pool"], "10001", "Return")
    assert "Dice pool must be a whole number from −100 to 10000" in shown(view)
    player.keys("Esc")
    player.roll_with("5 5")
    assert "Too few dice" in shown(view)
    assert workspace.log.rowCount() == 0


def test_undo_works_from_inside_a_field(player):
    view = player.tab(1)
    player.type(view.form["pool"], "14", "Ctrl+Z")
    assert view.form["pool"].text() == "8"
    player.keys("Ctrl+Y", "Up")
    assert view.model.value.pool == 15


def test_edge_is_offered_only_when_allowed(player):
    view = player.tab(1)

    def offered():
        return [use for use, button in view.edge_buttons.items() if button.isVisible()]

    player.type(view.form["pool"], "3")
    player.type(view.form["threshold"], "2")
    assert offered() == []
    player.roll_with("1 1 5")
    assert offered() == ["reroll", "after", "negate"]
    player.qtbot.waitUntil(lambda: "56" in view.edge_buttons["reroll"].text())
    player.click(view.edge_buttons["negate"])
    assert (view.result.headline.text(), offered()) == ("1 hit", [])
    player.click(view.form["edge_before"])
    assert player.roll_with("2 2 2 2 2 6 5") == "2 hits"
    assert (offered(), view.form["edge_before"].isChecked()) == ([], False)
    assert "1 of 3" in shown(view)
    player.click(view.character.refresh_edge)
    assert view.model.condition.edge_spent == 0 and " of 3" not in shown(view)


def test_edge_ticked_and_unticked_leaves_no_trace(player):
    view = player.tab(1)
    player.type(view.form["pool"], "6")
    player.click(view.form["edge_before"])
    player.click(view.form["edge_before"])
    assert player.roll_with("6 6 6 6 6 6") == "6 hits"


def test_a_wound_box_changes_every_pool_but_resistance(player, workspace):
    view, library = player.tab(1), workspace.library
    player.click_preset("Pistols")
    player.click(view.form["physical"], view.form["physical"].box_rect(6).center().toPoint())
    pools = {preset.name: library.summary(preset) for preset in library.presets.values()}
    assert (pools["Pistols"], pools["Perception"], pools["Resist damage"]) == ("7", "5", "10")
    assert view.pool_card.working.text() == "9 − 2 wounds = 7 dice"


def test_odds_follow_each_keystroke(player):
    view = player.tab(1)
    player.type(view.form["pool"], "3")
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("glitch") == "7.4\u00a0%")
    player.type(view.form["threshold"], "3")
    player.roll_with("5 2 2")
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("at least 3 hits") == "3.7\u00a0%")
    assert (view.odds.chart.bars.goal, view.odds.chart.bars.rolled, len(view.odds.advice.figures)) == (
        3,
        1,
        4,
    )


def test_the_other_kinds_of_test(player, workspace):
    view = player.tab(1)
    player.click(view.buy)
    assert view.result.headline.text() == "2 hits"
    player.type(view.form["pool"], "2")
    player.type(view.form["threshold"], "3")
    player.choose(view.form["kind"], "Extended")
    assert player.roll_with("5 5") == "2 of 3"
    player.type(view.form["dice"], "5 2")
    player.click(view.result_card.roll_on)
    assert (view.result.detail.text(), workspace.log.rowCount()) == ("Done after 2 rolls", 2)
    player.choose(view.form["kind"], "Opposed")
    player.type(view.form["opponent_hits"], "1")
    assert player.roll_with("5 5") == "1 net hit"
    player.choose(view.form["kind"], "Teamwork")
    player.type(view.form["helpers"], "1, 1")
    assert player.roll_with("5 2 5 5 5") == "3 hits"


def test_enter_carries_an_extended_test_on(player):
    view = player.tab(1)
    player.type(view.form["pool"], "2")
    player.type(view.form["threshold"], "5")
    player.choose(view.form["kind"], "Extended")
    assert [player.roll_with(faces) for faces in ("5 5", "5 2")] == ["2 of 5", "3 of 5"]
    player.type(view.form["dice"], "5 2")
    player.click(view.result_card.restart)
    assert view.result.headline.text() == "1 of 5"


def test_the_result_names_its_roller_and_its_own_formula(player):
    view = player.tab(1)
    player.click_preset("Pistols")
    player.click(view.form["edge_before"])
    player.keys("Ctrl+R")
    assert (view.result.name.text(), view.result_card.formula.text()) == (
        "Kestrel (example) · Pistols + 3 Edge",
        "shrun4(1d6,12,5,6,1)",
    )


def test_the_odds_say_why_they_are_missing(player):
    view = player.tab(1)
    player.click(view.options.dice_rules.button)
    player.type(view.form["die"], "1d")
    assert (view.odds.chart.bars, view.odds.chart.message) == (None, "Mend the input to see its odds.")


def test_the_first_screen_has_roll_by_the_pool_and_no_monitors_or_notation(player):
    view = player.tab(1)
    player.keys("9", "Return")
    assert view.roll_button.parent() is view.form["pool"].parent()
    assert "physical" not in view.form
    assert "shrun4" not in shown(view)
    player.click(view.result_card.unfolder)
    assert "shrun4(1d6,9,5,7,1)" in shown(view) and "! is a hit" in shown(view)


def test_the_working_says_how_near_a_glitch_was_and_the_command_keeps_its_words(player, qdr):
    view = player.tab(1)
    player.type(view.form["pool"], "3")
    player.roll_with("1 2 5")
    assert "1 die of 3 shows a 1. A glitch takes 2 such dice." in view.result.working.toPlainText()
    assert "1 one of 3 dice; a glitch takes 2" in qdr("sr4", "test", "--pool", 3, "--dice", "1,2,5")


def test_the_odds_fold_to_one_line_and_stay_so(player, workspace):
    view = player.tab(1)
    player.type(view.form["pool"], "2")
    player.click(view.odds.unfolder)
    player.qtbot.waitUntil(lambda: view.odds.summary.text() == "56\u00a0% for 1 hit")  # 1 − (2/3)²
    assert not view.odds.chart.isVisible()
    assert not type(view)(workspace).odds.unfolder.is_open


def test_a_pool_typed_over_a_preset_is_not_logged_as_that_preset(player, workspace):
    view = player.tab(1)
    for preset in ("Perception", "Initiative"):
        player.click_preset(preset)
        player.type(view.form["pool"], "12", "Return")
        entry = workspace.log.entry(0)
        assert (entry.name, entry.preset_id) == ("Kestrel (example) · Pool 12", None)
        assert "Initiative" not in entry.headline


def test_the_chart_stays_with_a_roll_that_had_edge_until_the_next(player):
    view = player.tab(1)
    player.type(view.form["pool"], "3")
    player.type(view.form["edge"], "2")
    player.click(view.form["edge_before"])
    player.roll_with("5 5 2 2 2")
    # A die under the Rule of Six gives 0.4 hits on average, and a plain one a third.
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("mean hits") == "2")
    assert (view.result.name.text(), view.odds.chart.bars.rolled) == ("Pool 3 + 2 Edge", 2)
    player.roll_with("5 2 2")
    player.qtbot.waitUntil(lambda: view.odds.figures.figures.get("mean hits") == "1")


def test_a_number_in_roll_again_from_ticks_its_box(player):
    view = player.tab(1)
    player.type(view.form["pool"], "1")
    player.click(view.options.dice_rules.button)
    player.type(view.form["again"], "5")
    assert (player.roll_with("5 2"), view.form["roll_again"].isChecked()) == ("1 hit", True)


def test_saving_a_preset_makes_no_character(player):
    view = player.tab(1)
    player.type(view.form["edge"], "5")
    player.keys("Ctrl+S")
    player.answer(name="Nine")
    chooser = view.form["group"]
    assert [chooser.itemText(n) for n in range(chooser.count())] == ["No character", "Kestrel (example)"]
    assert (chooser.currentText(), view.form["edge"].text()) == ("No character", "5")
    assert "physical" not in view.form


def test_the_strip_shows_the_pool_roll_and_the_result_together(player, window):
    window.resize(360, 560)
    view = player.tab(1)
    player.keys("9", "Return")
    for part in (view.form["pool"], view.roll_button, view.result.headline, view.result.dice):
        assert part.visibleRegion().boundingRect() == part.rect()


def test_typing_replaces_the_pool_after_a_click_into_it_or_a_visit_to_the_menus(player, window):
    view = player.tab(1)
    player.keys("9", "Return")
    player.click(view.form["pool"])
    player.keys("7", "Return")
    assert view.model.value.pool == 7
    for widget in (window.menuBar(), view.form["pool"]):
        widget.setFocus(Qt.FocusReason.MenuBarFocusReason)
    player.keys("5", "Return")
    assert view.model.value.pool == 5
