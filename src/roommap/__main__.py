from roommap.cli import main

raise SystemExit(main())
