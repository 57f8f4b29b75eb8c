from seneschal_server.cli import main

main(prog_name="seneschal")
