"""AppTest runs a script, and app.py only defines one."""

from app import main

if __name__ == "__main__":
    main()
