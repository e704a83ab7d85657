"""Regenerate the pictures in docs/ from the real program. Run: python docs/screenshots.py"""

import os
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage, QPainter

from arpdesk import systems
from arpdesk.core.roster.bestiary import bestiary
from arpdesk.core.roster.treasure import Treasure
from arpdesk.engine.commands import ApplyTyped, SetTreasure
from arpdesk.gui import app
from arpdesk.printing.document import Document
from arpdesk.storage import character_file
from arpdesk.storage.campaign import Campaign

PICTURES = Path(__file__).parent / "pictures"


def grab(widget, name):
    for _ in range(3):
        app.QApplication.processEvents()
    widget.grab().save(str(PICTURES / f"{name}.png"))


def type_lines(window, *lines):
    box = window.characters.editor.log_panel.box
    for line in lines:
        assert box.run(line), line
    window.session.save()


def play(window):
    type_lines(window, "-40 blade head", "counter arrows 20", "turn dice 4", "use Rage")
    type_lines(window, "use Heavy Strike dice 14")
    grab(window, "play")
    type_lines(window, "end", "lose Rage", "counter arrows remove")


def builder(window):
    editor = window.characters.editor
    editor.tabs.setCurrentIndex(1)
    specialties = editor.tab(1).specialties
    specialties.setFocus()
    specialties.select("juggernaut")
    grab(window, "builder")
    page = Document([editor.character], "The Ashen Road").pictures(90)[0]
    (PICTURES / "sheet.png").write_bytes(page)
    side_by_side(Document([editor.character], layout="phone").pictures(64)[:3], "phone")


def side_by_side(pages, name):
    images = [QImage.fromData(page) for page in pages]
    step = images[0].width() + 12
    whole = QImage(step * len(images) + 12, images[0].height() + 24, QImage.Format.Format_RGB32)
    whole.fill(0xD8D8D8)
    with QPainter(whole) as painter:
        for place, image in enumerate(images):
            painter.drawImage(12 + step * place, 12, image)
    whole.save(str(PICTURES / f"{name}.png"))


def wizard(window):
    window.action("new").trigger()
    chooser = app.QApplication.activeModalWidget()
    chooser.games.select("arpijia")
    chooser.ok.click()
    steps = app.QApplication.activeModalWidget()
    steps.ok.click()
    steps.lineages.entries.chosen.emit("dwarf")
    steps.ok.click()
    steps.classes.entries.select("ranger")
    grab(steps, "wizard")
    steps.reject()
    window.banner.dismiss_all.click()


def roster(window):
    window.show_roster.click()
    window.action("npcs").trigger()
    npcs = app.QApplication.activeModalWidget()
    npcs.seed.setValue(7)
    npcs.search.setText("six goblins, levels 2 to 4")
    grab(npcs, "npcs")
    npcs.ok.click()
    page = window.roster
    others = (row for row in page.table.rows if row.name not in ("Goblin", "Kestrel"))
    page.table.tick(page.table.ticked | {row.id for row in others})
    page.forecast_button.click()
    while not page.forecast.results.isVisible() or page.forecast.is_running:
        app.QApplication.processEvents()
    window.session.save()
    grab(window, "roster")
    page.forecast_button.click()
    campaign = window.session.campaign
    foes = [campaign.find(name) for name in ("Goblin", "Werewolf")]
    cards = Document(foes, "The Ashen Road", layout="npc-cards").pictures(90)[0]
    (PICTURES / "npc-cards.png").write_bytes(cards)


def stat_block(window):
    window.action("stat_block").trigger()
    form = app.QApplication.activeModalWidget()
    form.name.setText("Ash King")
    for field, text in {"health": "800", "natural_armor": "200", "ap_dice": "2d4"}.items():
        form.number_boxes[field].setText(text)
    form.immune.setText("burning")
    form.attacks.setPlainText(
        "Cinder Storm +6 40 burning 3 AP area\nEmber Blade +8 70 blade\n"
        "Dread Gaze +5 50 psychic 2 AP"
    )
    form.phases.setPlainText("At half Health: AP dice become 3d4, and Cinder Storm costs 2 AP.")
    form.powers.setPlainText("Call the Ash (2 AP, once a fight): Heal 60")
    form.loot.setText("Ash crown, 2 healing potions")
    while not form.preview.rows[1:]:
        app.QApplication.processEvents()
    grab(form, "stat-block")
    form.reject()
    window.banner.dismiss_all.click()


def imports(window):
    campaign = window.session.campaign
    terron = campaign.find("Terron")
    at_home = Campaign(campaign.folder.parent / "at home")
    at_home.add("import", [terron.checked_copy()])
    at_home.edit("level up", terron.id, level_up_and_heal)
    sent = at_home.character(terron.id)
    campaign.edit("wound", terron.id, wound_and_write)
    for name, data in {
        "spreadsheet.csv": b"Monster,Race,Lvl,HP,Speed,Quirk\n"
        b'Marsh Hag,Fey,5,95 (10d10+40),"30 ft., swim 30 ft.",hums\nWisp,Spirit,1,8,40 ft.,\n',
        "hand-off.json": character_file.export(sent),
    }.items():
        (path := campaign.folder.parent / name).write_bytes(data)
        window.import_any_files([path])
        dialog = app.QApplication.activeModalWidget()
        while not dialog.ok.isEnabled():
            app.QApplication.processEvents()
        grab(dialog, path.stem)
        dialog.reject()


def level_up_and_heal(character):
    character.level += 1
    character.health_lost = 7
    character.notes += "\nThe ferryman owes me a favour."


def wound_and_write(character):
    character.health_lost = 41
    character.notes += "\nHe is wanted in Saltmarket."


def content(window):
    window.show_content.click()
    window.content.show_entry("hungering-blade")
    window.content.edit.click()
    grab(entry := app.QApplication.activeModalWidget(), "homebrew")
    entry.reject()
    [new_class] = [each for each in window.content.new_menu.actions() if each.text() == "Class"]
    new_class.trigger()
    grants = {1: "Taunt, Lance Charge", 3: "\tRage, Whirl", 6: "Second Wind", 10: "Unstoppable"}
    rows = (
        f"Squire\t{n}\t{50 + 19 * n + n * n}\t{1 + n // 3}\t{grants.get(n, '')}"
        for n in range(1, 21)
    )
    app.QApplication.clipboard().setText(
        "\n".join(["Name\tLevel\tHealth\tDamage\tGrants\tChoose", *rows])
    )
    (form := app.QApplication.activeModalWidget()).levels.paste.click()
    while len(form.curve.others) < len(form.levels.table.starter_classes()):
        app.QApplication.processEvents()
    grab(form, "class-grid")
    form.done(0)
    window.content.show_in_table(window.content.game, "longbow")
    grab(window, "content-table")
    window.content.as_table.click()


def encounter(window):
    window.show_combat.click()
    controller, campaign = window.combat.controller, window.session.campaign
    prepared, setup = controller.encounter, controller.setup
    game, kinds = prepared.game, {each.name: each for each in bestiary(prepared.game).templates}
    prepared.name, prepared.notes = "The old mill", "The werewolf bargains below half Health."
    prepared.do(
        "treasure", SetTreasure(Treasure(money=120).with_typed(game, "2 daggers, 3 wolf pelts"))
    )
    setup.join(prepared, map(campaign.find, ("Terron", "Maelis", "Wren", "Odile")))
    setup.join(prepared, [campaign.find("Werewolf")], copies=1)
    setup.join(prepared, setup.from_bestiary(game, kinds["Goblin"], 4, (2, 4), seed=1), copies=1)
    setup.add_to_wave(prepared, setup.from_bestiary(game, kinds["Dire Wolf"], 3, (2, 3), 1), 4)
    controller.keep(prepared)
    window.session.save()
    grab(window, "encounter")
    controller.show_new(game.id)


def combat(window):
    window.action("dark").trigger()
    window.show_combat.click()
    controller, campaign = window.combat.controller, window.session.campaign
    encounter = controller.encounter
    encounter.seed, encounter.name = "ford", "Ambush at the ford"
    controller.setup.join(encounter, map(campaign.find, ("Terron", "Maelis", "Wren", "Odile")))
    controller.setup.join(encounter, [campaign.find("Goblin")], copies=4)
    controller.setup.join(encounter, [campaign.find("Werewolf")], copies=1)
    controller.change(controller.setup.start)
    turn = window.combat.turn
    while not (encounter.fight.round == 2 and turn.question.choices.isVisible()):
        if turn.question.roll.isVisible():
            turn.question.roll.click()
        elif encounter.state.open:
            turn.question.decline.click()
        else:
            is_spent = encounter.fight.active.attacks or turn.chosen_action.barred
            (turn.end_turn if is_spent else turn.do).click()
    window.session.save()
    grab(window, "combat")


def table(window):
    page, encounter = window.combat, window.combat.controller.encounter
    turn = page.turn
    while encounter.state.open or encounter.fight.active.name != "Wren":
        buttons = turn.question.roll, turn.question.decline, turn.end_turn
        next(button for button in buttons if button.isVisible()).click()
    turn.choose(next(each.id for each in turn.cards.actions_shown if each.name == "Volley"))
    turn.aim_at_all()
    turn.perform(allowed_by_gm=True)
    window.session.save()
    grab(window, "table")


def aftermath(window):
    page, encounter = window.combat, window.combat.controller.encounter
    while encounter.state.open:
        page.log.undo.click()
    foes = [each.id for each in encounter.fight.combatants if each.side == "foes"]
    page.controller.do("the last blow", ApplyTyped(foes, "-999"))
    encounter.do(
        "treasure", SetTreasure(Treasure(money=150).with_typed(encounter.game, "2 healing potions"))
    )
    page.finish.click()
    for taker in (2, 0, -1):
        page.aftermath.spoils.takers.buttons[taker].click()
    page.aftermath.award_boxes["Level"][0].setValue(1)
    window.session.save()
    grab(window, "aftermath")


def arcanis(window):
    campaign = window.session.campaign
    window.characters.add_examples(campaign.game("arcanis"))
    window.open_character(campaign.find("Lyra").id)
    window.characters.editor.list_button.setChecked(False)
    type_lines(window, "defend 10 shadow, 5 dice 4 17", "turn", "use shield spell", "attack fire")
    grab(window, "arcanis")


def tainted_arena(window):
    window.show_characters.click()
    window.characters.add_examples(window.session.campaign.game("tainted-arena"))
    type_lines(window, "61 for 12 sharp", "turn", "use Battle Cry")
    grab(window, "tainted-arena")


def illevar(window):
    campaign = window.session.campaign
    window.characters.add_examples(campaign.game("illevar"))
    window.open_character(campaign.find("Quill").id)
    window.characters.editor.list_button.setChecked(False)
    cards = "Mend", "Take Cover", "Wildfire", "Rimed staff", "Ring of grace", "Fire flask"
    type_lines(window, *(f"grant {card}" for card in cards), "get 2 tonics", "-15 ap")
    type_lines(window, "turn", "use Firebolt+ dice 6 3", "8 for 7 Poison 3", "gain Brawn 2", "turn")
    grab(window, "illevar")


def arcanist(window):
    campaign = window.session.campaign
    window.characters.add_examples(campaign.game("arcanist"))
    window.open_character(campaign.find("Vesna").id)
    window.characters.editor.list_button.setChecked(False)
    type_lines(window, "turn", "use rail rifle cover light distance 16 dice 7 9", "end")
    type_lines(window, "dodge miss", "hit for 13 block dice 12 15 2", "turn")
    grab(window, "arcanist")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ARPDESK_HOME=home, QT_QPA_PLATFORM="offscreen")
        qt = app.make_application()
        window = app.open_window()
        window.resize(1280, 720)
        window.action("light").trigger()
        window.characters.add_examples()
        qt.processEvents()
        for scene in (
            play,
            builder,
            wizard,
            roster,
            stat_block,
            imports,
            content,
            encounter,
            combat,
            table,
            aftermath,
            *([tainted_arena] if "tainted-arena" in systems.installed() else []),
            *([illevar] if "illevar" in systems.installed() else []),
            *([arcanis] if "arcanis" in systems.installed() else []),
            *([arcanist] if "arcanist" in systems.installed() else []),
        ):
            scene(window)
        window.close()


if __name__ == "__main__":
    main()
