# Each target sets up the environment that it needs.

CONDA := $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
NO_CONDA := roommap needs micromamba, mamba or conda on PATH. \
  See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
conda = $(or $(CONDA),$(error $(NO_CONDA)))
# Quarto works only in an activated environment. Of the three tools, conda alone buffers output.
inside = $(conda) run $(if $(filter conda,$(notdir $(CONDA))),--no-capture-output) -p "$(CURDIR)/$(1)"
RUN = $(call inside,.conda)

export JUPYTER_PREFER_ENV_PATH := 1

.PHONY: report preview test test-quick lint run record docs
.PHONY: serve-model train-reader bench wheel-check test-lowest

report: .conda/.ready
	$(RUN) python -m report.build
	$(RUN) quarto render
	$(RUN) python -m report.app.build

# make preview PAGE=07-unit-cost: that page alone, into a site that has been rendered once.
preview: .conda/.ready
	$(RUN) python -m report.build $(or $(PAGE),$(error name a PAGE))
	$(RUN) quarto render report/$(PAGE).qmd

test: .conda/.ready
	$(RUN) pytest -n 2 --dist loadfile --nbval --nbval-current-env \
	  --nbval-sanitize-with tests/nbval.cfg tests notebooks

# The check itself, in under a minute. It leaves out the browser, and the sweeps over planted sets.
QUICK := $(addprefix tests/,attributes inputs plan names checking test_breaks.py test_standard.py test_cli.py)
SLOW := test_page.py test_parallel.py test_invariance.py test_planted*.py
test-quick: .conda/.ready
	$(RUN) pytest -q -n 2 --dist loadfile $(SLOW:%=--ignore-glob='*/%') $(QUICK)

lint: .conda/.ready
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) python -m report.app.install
	$(RUN) npm --prefix report/app run lint

# make run NOTEBOOK=02-floors RUN_ID=007: every other NAME=value is a notebook parameter,
# apart from the provider's settings, which reach it unprinted, in the environment.
run: .conda/.ready
	$(RUN) python -m harness.execute $(or $(NOTEBOOK),$(error name a NOTEBOOK)) \
	  $(foreach name,$(PARAMETERS),'$(name)=$(subst ','\'',$(value $(name)))')
PARAMETERS = $(filter-out NOTEBOOK PROVIDER BASE_URL MODEL API_KEY,$(foreach name,$(.VARIABLES),\
  $(if $(filter command line,$(origin $(name))),$(name))))

# Rewrites tracked files: the free runs in results/, the notebooks' outputs, then the docs.
record: .conda/.ready
	$(RUN) python -m harness.record $(NOTEBOOK)
	$(RUN) python -m harness.doc_figures

# Rewrites tracked files: the figures in README.md and docs/, from the records.
docs: .conda/.ready
	$(RUN) python -m harness.doc_figures

serve-model: .conda-model/.ready
	$(call inside,.conda-model) bash notebooks/serve-model.sh \
	  $(or $(MODEL),HuggingFaceTB/SmolLM3-3B) $(or $(PORT),8000)

# Rewrites tracked files: the reader's weights and its figures.
train-reader: .conda-model/.ready
	$(call inside,.conda-model) python -m harness.execute 07-train-reader \
	  rebuild=true seed=$(or $(SEED),0)

bench: .conda/.ready .conda-bench/.ready
	$(RUN) python -m bench --peer-python .conda-bench/bin/python

wheel-check: .conda/.ready
	$(RUN) bash .ci/try-wheel

test-lowest: .conda/.ready
	$(RUN) bash .ci/try-lowest

define create
	$(conda) env remove --yes -p "$(CURDIR)/$(@D)" >/dev/null 2>&1 || true
	$(conda) env create --yes --quiet -p "$(CURDIR)/$(@D)" -f $<
	touch $@
endef

.conda/.ready: environment.yml
	$(create)
.conda-model/.ready: environment-model.yml
	$(create)
.conda-bench/.ready: bench/environment.yml
	$(create)
