"""Random legal play in both PettingZoo environments. Needs the `pettingzoo` extra."""

from usoneko.lab.pettingzoo import env

for table in (env("doubt", edition="classic", best_of=1), env("mahjong", players=3)):
    table.reset(seed=1)
    for number, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(number)
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, info = table.last()
        if terminated or truncated:
            print(table.metadata["name"], agent, reward)
            table.step(None)
        else:
            table.step(table.action_space(agent).sample(observation["action_mask"]))
