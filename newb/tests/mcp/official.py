"""Drives `newb mcp` with the official client, in each of the ways in which that connects."""

import asyncio

from mcp import Client, StdioServerParameters


async def call(client: Client, tool: str, wanted: str, is_error: bool = False, **arguments: object) -> None:
    result = await client.call_tool(tool, arguments)
    assert result.is_error == is_error and wanted in result.content[0].text, result


async def main() -> None:
    for mode in ["auto", "2026-07-28", "legacy"]:
        async with Client(StdioServerParameters(command="newb", args=["mcp"]), mode=mode) as client:
            listed = await client.list_tools()
            assert "save_test" in [tool.name for tool in listed.tools]
            await call(client, "start", "question: Enter project name", spawn="wizard")
            await call(client, "step", "Web Application [highlighted]", steps=[{"answer": "shop 🎉"}])
            await call(client, "step", "Plugin", is_error=True, steps=[{"choose": "Plugin"}])
            await call(client, "step", "author name", steps=[{"choose": "Library"}, {"asked": "author name"}])
            await call(client, "save_test", "was added", name=f"by_{mode}")
            await call(client, "run_tests", "1 passed", filter=mode)
            print(mode, client.protocol_version)


asyncio.run(main())
