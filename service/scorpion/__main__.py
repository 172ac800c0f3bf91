from scorpion.runtime.cli import main

main(prog_name="scorpion")
