"""A club's server, where Morgan runs Main in #table and Robin runs Frostmarch in #frost."""

from bot.store import campaigns


class Club:
    def __init__(self, table):
        self.table = table
        self.frost = table.guild.create_text_channel("frost")
        self.morgan, self.sam = table.gm, table.admin.at(self.frost)
        self.robin = table.person("Robin").at(self.frost)
        self.ada, self.ben = table.ada, table.ben
        self.ada_north, self.ben_north = table.ada.at(self.frost), table.ben.at(self.frost)

    def campaign(self, name):
        found = self.table.env.bot.database.read(
            lambda db: campaigns.on_server(db, self.table.guild.id)
        )
        return next(campaign for campaign in found if campaign.name == name)


async def open_club(table):
    club = Club(table)
    await table.env.settle()
    await club.sam.slash("campaign create", name="Frostmarch")
    await set_up(club.sam, "GMs")
    await club.sam.pick("GMs by name", club.robin.actor)
    return club


async def set_up(gm, topic):
    await gm.slash("gm setup")
    return await gm.press(topic)


async def party_of(person):
    return (await person.slash("campaign show")).text
