title: spacy-structpred
description: >
  Train, score and package pipelines on open corpora. Every workflow starts by fetching and
  verifying its data. To copy the data from a folder laid out like `assets/`, add
  `. --vars.mirror DIR`.

vars:
  mirror: ""
  ud: https://raw.githubusercontent.com/UniversalDependencies
  gum_repository: https://raw.githubusercontent.com/amir-zeldes/gum/V11.1.0
  litbank_archive: https://github.com/dbamman/litbank/archive/3e50db0ffc033d7ccbb94f4d88f6b99210328ed8.zip
  # What the `all` workflow trains
  name: gum
  component: doc_segparser
  treebank: UD_English-GUM/en_gum
  lang: en
  spelling: no-strip
  version: 0.1.0
  # The sizes of the experiments. 0 words is the whole corpus.
  update_epochs: 60
  update_parser_words: 12000
  update_coref_words: 45000
  oracle_epochs: 10
  oracle_words: 40000
  segmenter_epochs: 8
  selection_rounds: 1

directories: [assets, corpus, trained, metrics, packages]

assets:
  - dest: assets/UD_English-EWT/en_ewt-ud-train.conllu
    url: ${vars.ud}/UD_English-EWT/r2.16/en_ewt-ud-train.conllu
    checksum: fa9865539033efcf99ea90f8b93d6646
  - dest: assets/UD_English-EWT/en_ewt-ud-dev.conllu
    url: ${vars.ud}/UD_English-EWT/r2.16/en_ewt-ud-dev.conllu
    checksum: cb1da95ff28a449cb9bc286c922e15e1
  - dest: assets/UD_English-GUM/en_gum-ud-train.conllu
    url: ${vars.ud}/UD_English-GUM/r2.16/en_gum-ud-train.conllu
    # Copies of this file differ in the order of their comments, so it is checked by its counts.
    sentences: 10224
    words: 177410
  - dest: assets/UD_English-GUM/en_gum-ud-dev.conllu
    url: ${vars.ud}/UD_English-GUM/r2.16/en_gum-ud-dev.conllu
    checksum: be8234131a72c239704357f2a32f9739
  - dest: assets/UD_Gothic-PROIEL/got_proiel-ud-train.conllu
    url: ${vars.ud}/UD_Gothic-PROIEL/r2.16/got_proiel-ud-train.conllu
    checksum: 7bf4b19f401ff0e600871334c11f4fb2
  - dest: assets/UD_Gothic-PROIEL/got_proiel-ud-dev.conllu
    url: ${vars.ud}/UD_Gothic-PROIEL/r2.16/got_proiel-ud-dev.conllu
    checksum: 9bd2568e15549ff0a02fbc3e49a0829a
  - dest: assets/UD_Hungarian-Szeged/hu_szeged-ud-train.conllu
    url: ${vars.ud}/UD_Hungarian-Szeged/r2.16/hu_szeged-ud-train.conllu
    checksum: 1fd6bf5acbf7b7c2c4ba148511281d93
  - dest: assets/UD_Hungarian-Szeged/hu_szeged-ud-dev.conllu
    url: ${vars.ud}/UD_Hungarian-Szeged/r2.16/hu_szeged-ud-dev.conllu
    checksum: 20dec8040161de2f4a31416b91e24990
  # The `fetch` commands join these from a file for each document.
  - dest: assets/OntoGUM/ontogum-train.conllu
    joined_from: ${vars.gum_repository}
    checksum: 3f993a4d7a4cde6a59fce75bc879f30a
  - dest: assets/OntoGUM/ontogum-dev.conllu
    joined_from: ${vars.gum_repository}
    checksum: b214852c9219d5a7a956514fe2c80deb
  - dest: assets/LitBank/litbank-train.conll
    joined_from: ${vars.litbank_archive}
    checksum: 3f547d3817b5458e42e6a4adc61136e6
  - dest: assets/LitBank/litbank-dev.conll
    joined_from: ${vars.litbank_archive}
    checksum: 9f7172a54333de2ce4905db75a625654

workflows:
  quick: [quick-fetch, quick-train, quick-evaluate]
  all: [fetch, convert, train, evaluate, package]
  coref: [fetch-coref, coref-ontogum, coref-gum, coref-litbank]
  english: [english-corpus, english-syntax, english-coref, english-bundle]
  experiments: [compare-updates, compare-oracles, compare-segmenters, select-features, compare-coref]

commands:
  - name: fetch
    help: Download or copy the treebank, and verify it.
    script:
      - python -m scripts.fetch_assets ${vars.treebank} --mirror '${vars.mirror}'

  - name: convert
    help: Convert it to .spacy files. `--vars.spelling strip` makes it like a transcript.
    script:
      - python -m spacy_structpred convert assets/${vars.treebank}-ud-train.conllu
        corpus/${vars.name}-train.spacy --${vars.spelling}
      - python -m spacy_structpred convert assets/${vars.treebank}-ud-dev.conllu
        corpus/${vars.name}-dev.spacy --${vars.spelling}
    deps:
      - assets/${vars.treebank}-ud-train.conllu
      - assets/${vars.treebank}-ud-dev.conllu
    outputs:
      - corpus/${vars.name}-train.spacy
      - corpus/${vars.name}-dev.spacy

  - name: train
    help: Train the component and its tagger.
    script:
      - python -m spacy_structpred train ${vars.component}
        corpus/${vars.name}-train.spacy corpus/${vars.name}-dev.spacy
        -o trained/${vars.name} --lang ${vars.lang} --cache corpus/folds
    deps:
      - corpus/${vars.name}-train.spacy
      - corpus/${vars.name}-dev.spacy
      - configs/${vars.component}.cfg
    outputs:
      - trained/${vars.name}

  - name: evaluate
    help: Score the pipeline on the development set.
    script:
      - python -m spacy_structpred evaluate trained/${vars.name} corpus/${vars.name}-dev.spacy
        -o metrics/${vars.name}.json
    deps:
      - trained/${vars.name}
      - corpus/${vars.name}-dev.spacy
    outputs:
      - metrics/${vars.name}.json

  - name: package
    help: Make the pipeline a package that pip can install.
    script:
      - python -m spacy package trained/${vars.name} packages
        --name ${vars.name} --version ${vars.version} --force
    deps:
      - trained/${vars.name}
    outputs_no_cache:
      - packages/${vars.lang}_${vars.name}-${vars.version}

  - name: quick-fetch
    help: Fetch the Gothic treebank, a manuscript with no punctuation.
    script:
      - python -m scripts.fetch_assets UD_Gothic-PROIEL --mirror '${vars.mirror}'

  - name: quick-train
    help: Train a tagger and doc_segparser on Gothic.
    script:
      - python -m spacy_structpred train doc_segparser
        assets/UD_Gothic-PROIEL/got_proiel-ud-train.conllu
        assets/UD_Gothic-PROIEL/got_proiel-ud-dev.conllu -o trained/quick --lang xx
    deps:
      - assets/UD_Gothic-PROIEL
      - configs/doc_segparser.cfg
    outputs:
      - trained/quick

  - name: quick-evaluate
    help: Score them.
    script:
      - python -m spacy_structpred evaluate trained/quick
        assets/UD_Gothic-PROIEL/got_proiel-ud-dev.conllu -o metrics/quick.json
    deps:
      - trained/quick

  - name: fetch-coref
    help: Fetch the corpora with coreference.
    script:
      - python -m scripts.fetch_assets OntoGUM UD_English-GUM LitBank --mirror '${vars.mirror}'

  - name: coref-ontogum
    help: Train and score a whole pipeline on OntoGUM.
    script:
      - python -m spacy_structpred train latent_coref assets/OntoGUM/ontogum-train.conllu
        assets/OntoGUM/ontogum-dev.conllu -o trained/coref-ontogum --cache corpus/folds
      - python -m spacy_structpred evaluate trained/coref-ontogum assets/OntoGUM/ontogum-dev.conllu
        -o metrics/coref-ontogum.json
    deps: [assets/OntoGUM, configs/latent_coref.cfg]
    outputs: [trained/coref-ontogum, metrics/coref-ontogum.json]

  - name: coref-gum
    help: The same with GUM's own annotation, which links more kinds of mention.
    script:
      - python -m spacy_structpred train latent_coref assets/UD_English-GUM/en_gum-ud-train.conllu
        assets/UD_English-GUM/en_gum-ud-dev.conllu -o trained/coref-gum --cache corpus/folds
      - python -m spacy_structpred evaluate trained/coref-gum assets/UD_English-GUM/en_gum-ud-dev.conllu
        -o metrics/coref-gum.json
    deps: [assets/UD_English-GUM, configs/latent_coref.cfg]
    outputs: [trained/coref-gum, metrics/coref-gum.json]

  - name: coref-litbank
    help: LitBank has no trees, so the OntoGUM pipeline parses it.
    script:
      - python -m spacy_structpred train latent_coref assets/LitBank/litbank-train.conll
        assets/LitBank/litbank-dev.conll -o trained/coref-litbank --syntax trained/coref-ontogum
      - python -m spacy_structpred evaluate trained/coref-litbank assets/LitBank/litbank-dev.conll
        -o metrics/coref-litbank.json
    deps: [assets/LitBank, configs/latent_coref.cfg, trained/coref-ontogum]
    outputs: [trained/coref-litbank, metrics/coref-litbank.json]

  - name: english-corpus
    help: Put together the data of the bundled pipeline.
    script:
      - python -m scripts.fetch_assets OntoGUM UD_English-EWT --mirror '${vars.mirror}'
      - python -m scripts.english_corpus assets corpus/english
    deps: [scripts/english_corpus.py]
    outputs: [corpus/english]

  - name: english-syntax
    help: Train its tagger and parser, with larger tables and templates for mixed spellings.
    script:
      - python -m spacy_structpred train doc_segparser corpus/english/syntax-train.spacy
        corpus/english/syntax-dev.spacy -o trained/english-syntax --epochs 6
        --corpora.train.fold_epochs 3 --components.perceptron_tagger.table_bits 22
        --components.doc_segparser.table_bits 24
        --components.doc_segparser.extra_features
        '["punctuated + b0.prev.shape + b0.{shape,word,tag}", "punctuated + b0.prev.tag + b0.shape",
        "punctuated + b0.prev.shape + b0.shape + {depth,s0.pos}"]'
    deps: [corpus/english, configs/doc_segparser.cfg]
    outputs: [trained/english-syntax]

  - name: english-coref
    help: Train its coreference, on the part of the data that has clusters.
    script:
      - python -m spacy_structpred train latent_coref corpus/english/coref-train.spacy
        corpus/english/coref-dev.spacy -o trained/english-coref --epochs 8
        --corpora.train.fold_epochs 3
    deps: [corpus/english, configs/latent_coref.cfg]
    outputs: [trained/english-coref]

  - name: english-bundle
    help: Write the bundled pipeline into the package.
    script:
      - python -m scripts.bundle_english trained/english-syntax trained/english-coref
        assets/OntoGUM/ontogum-dev.conllu spacy_structpred/models/en
    deps: [trained/english-syntax, trained/english-coref]

  - name: compare-updates
    help: Six ways to update, on whole documents.
    script:
      - python -m scripts.fetch_assets UD_English-GUM OntoGUM --mirror '${vars.mirror}'
      - python -m experiments.compare_updates --epochs ${vars.update_epochs}
        --parser-words ${vars.update_parser_words} --coref-words ${vars.update_coref_words}

  - name: compare-oracles
    help: The five oracles, greedy and with a beam.
    script:
      - python -m scripts.fetch_assets UD_Gothic UD_Hungarian UD_English-EWT --mirror '${vars.mirror}'
      - python -m experiments.compare_oracles --epochs ${vars.oracle_epochs}
        --words ${vars.oracle_words}

  - name: compare-segmenters
    help: Six ways to find sentences.
    script:
      - python -m scripts.fetch_assets UD_English-GUM UD_Gothic --mirror '${vars.mirror}'
      - python -m experiments.compare_segmenters --epochs ${vars.segmenter_epochs}

  - name: select-features
    help: Select the templates of coreference.
    script:
      - python -m scripts.fetch_assets OntoGUM --mirror '${vars.mirror}'
      - python -m experiments.select_features latent_coref ontogum
        --pool experiments/coref_pool.json --rounds ${vars.selection_rounds}

  - name: compare-coref
    help: Local against non-local coreference, and precision against recall.
    script:
      - python -m scripts.fetch_assets OntoGUM --mirror '${vars.mirror}'
      - python -m experiments.compare_coref

  - name: benchmark
    help: Accuracy, speed and size beside spaCy's parser and UDPipe.
    script:
      - python -m scripts.fetch_assets UD_ --mirror '${vars.mirror}'
      - python -m benchmarks.compare
