import asyncio

from channels.layers import get_channel_layer

from games.table.live.subscription import Subscription


def test_a_subscription_that_ends_as_it_begins_cancels_nobody_else(monkeypatch):
    layer, group = get_channel_layer(), "room.KM47TX"

    async def end_meanwhile(*arguments, add=layer.group_add):
        subscriptions[0].cancel()
        await asyncio.sleep(0)
        await add(*arguments)

    async def story():
        subscriptions.append(Subscription(group, asyncio.Queue().put))
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        await subscriptions[0].until_listening()
        await asyncio.wait(tasks)

    subscriptions = []
    monkeypatch.setattr(layer, "group_add", end_meanwhile)
    asyncio.run(story())
    assert group not in layer.groups
