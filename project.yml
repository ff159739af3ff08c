title: spacy-structpred
description: Train and score pipelines on open corpora. docs/training.md explains the workflows.

vars:
  # Where the data comes from. A mirror is a folder laid out like assets/.
  mirror: ""
  github_archives: https://codeload.github.com
  ud: https://codeload.github.com/UniversalDependencies
  gum_repository: https://codeload.github.com/amir-zeldes/gum
  litbank_archive: https://codeload.github.com/dbamman/litbank/zip/3e50db0ffc033d7ccbb94f4d88f6b99210328ed8
  wordnet: /usr/share/wordnet
  # A script cannot see the runner's overrides.
  fetch: >-
    python -m scripts.fetch_assets --mirror '${vars.mirror}' --ud '${vars.ud}'
    --gum_repository '${vars.gum_repository}' --litbank_archive '${vars.litbank_archive}'
    --github_archives '${vars.github_archives}'
  train: python -m spacy_structpred train
  convert: python -m spacy_structpred convert
  evaluate: python -m spacy_structpred evaluate
  # What teaches the context models and the entity recogniser
  teacher: sentence-transformers/all-MiniLM-L12-v2
  multilingual_teacher: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  recognizer_teacher: en_core_web_trf
  vectors: en_core_web_lg
  # The data of the scores in the bundle's meta
  bundle_dev: assets/OntoGUM/ontogum-dev.conllu
  bench: python -m benchmarks
  en: python -m scripts.english
  add: python -m scripts.english.bundle_component assets/OntoGUM/ontogum-dev.conllu
  distill: python -m spacy_structpred distill
  runs: trained/english-coref
  text: corpus/english-text/text
  norwegian: corpus/norwegian/train.conllu corpus/norwegian/dev.conllu
  # What `all` trains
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

workflows:
  quick: [quick-train, quick-evaluate]
  all: [fetch, convert, train, evaluate, package]
  coref: [coref-ontogum, coref-gum, coref-litbank]
  english: [english-corpus, english-text, english-context, english-syntax, english-coref,
    english-bundle, english-punctuation, english-punctuator, english-detector, english-entities,
    english-recognizer]
  en_structpred: [english-text, english-package]
  de_structpred: [german-text, german-package]
  norwegian: [norwegian-context, norwegian-compare]
  experiments: [compare-updates, compare-oracles, compare-segmenters, select-features, compare-coref]

commands:
  - name: fetch
    help: Fetch the treebank, and verify it.
    script:
      - ${vars.fetch} ${vars.treebank}

  - name: convert
    help: Convert it. `--vars.spelling strip` makes it like a transcript.
    script:
      - ${vars.convert} assets/${vars.treebank}-ud-train.conllu
        corpus/${vars.name}-train.spacy --${vars.spelling}
      - ${vars.convert} assets/${vars.treebank}-ud-dev.conllu
        corpus/${vars.name}-dev.spacy --${vars.spelling}

  - name: train
    help: Train the component and its tagger.
    script:
      - ${vars.train} ${vars.component} corpus/${vars.name}-train.spacy corpus/${vars.name}-dev.spacy
        -o trained/${vars.name} --lang ${vars.lang} --cache corpus/folds
    deps:
      - corpus/${vars.name}-train.spacy
      - corpus/${vars.name}-dev.spacy
      - configs/${vars.component}.cfg
    outputs: ["trained/${vars.name}"]

  - name: evaluate
    help: Score the pipeline.
    script:
      - ${vars.evaluate} trained/${vars.name} corpus/${vars.name}-dev.spacy -o metrics/${vars.name}.json

  - name: package
    help: Make it a package for pip.
    script:
      - python -m spacy package trained/${vars.name} packages
        --name ${vars.name} --version ${vars.version} --force

  - name: quick-train
    help: Train on a Gothic manuscript.
    script:
      - ${vars.fetch} UD_Gothic
      - ${vars.train} doc_segparser assets/UD_Gothic-PROIEL/got_proiel-ud-train.conllu
        assets/UD_Gothic-PROIEL/got_proiel-ud-dev.conllu -o trained/quick --lang xx
    deps: [configs/doc_segparser.cfg]
    outputs: [trained/quick]

  - name: quick-evaluate
    help: Score that pipeline.
    script:
      - ${vars.evaluate} trained/quick assets/UD_Gothic-PROIEL/got_proiel-ud-dev.conllu
        -o metrics/quick.json

  - name: coref-ontogum
    help: Train and score coreference on OntoGUM.
    script:
      - ${vars.fetch} OntoGUM
      - ${vars.train} latent_coref assets/OntoGUM/ontogum-train.conllu
        assets/OntoGUM/ontogum-dev.conllu -o trained/coref-ontogum --cache corpus/folds
      - ${vars.evaluate} trained/coref-ontogum assets/OntoGUM/ontogum-dev.conllu
        -o metrics/coref-ontogum.json
    deps: [configs/latent_coref.cfg]
    outputs: [trained/coref-ontogum, metrics/coref-ontogum.json]

  - name: coref-gum
    help: The same on GUM, which links more kinds of mention.
    script:
      - ${vars.fetch} UD_English-GUM
      - ${vars.train} latent_coref assets/UD_English-GUM/en_gum-ud-train.conllu
        assets/UD_English-GUM/en_gum-ud-dev.conllu -o trained/coref-gum --cache corpus/folds
      - ${vars.evaluate} trained/coref-gum assets/UD_English-GUM/en_gum-ud-dev.conllu
        -o metrics/coref-gum.json
    deps: [configs/latent_coref.cfg]
    outputs: [trained/coref-gum, metrics/coref-gum.json]

  - name: coref-litbank
    help: The same on LitBank, parsed by the first.
    script:
      - ${vars.fetch} LitBank
      - ${vars.train} latent_coref assets/LitBank/litbank-train.conll
        assets/LitBank/litbank-dev.conll -o trained/coref-litbank --syntax trained/coref-ontogum
      - ${vars.evaluate} trained/coref-litbank assets/LitBank/litbank-dev.conll
        -o metrics/coref-litbank.json
    deps: [configs/latent_coref.cfg, trained/coref-ontogum]
    outputs: [trained/coref-litbank, metrics/coref-litbank.json]

  - name: coref-narc
    help: The same on NARC, which is Norwegian.
    script:
      - ${vars.fetch} upstream/tollefj
      - python -m scripts.narc assets corpus/narc
      - ${vars.train} latent_coref corpus/narc/train.conllu corpus/narc/dev.conllu
        -o trained/coref-narc --lang nb --cache corpus/folds
      - ${vars.evaluate} trained/coref-narc corpus/narc/dev.conllu -o metrics/coref-narc.json
    deps: [configs/latent_coref.cfg]
    outputs: [trained/coref-narc, metrics/coref-narc.json]

  - name: english-corpus
    help: Make the annotated data, and the knowledge of words.
    script:
      - ${vars.fetch} OntoGUM UD_English-EWT LitBank upstream
      - ${vars.en}.corpus assets corpus/english
      - ${vars.en}.partial assets corpus/english-partial
      - ${vars.en}.knowledge assets '${vars.wordnet}' trained/english.knowledge
    deps: [scripts/english/corpus.py, scripts/english/partial.py, scripts/english/knowledge.py]
    outputs: [corpus/english, corpus/english-partial, trained/english.knowledge]

  - name: english-text
    help: Clean the raw text.
    script:
      - ${vars.fetch} upstream
      - ${vars.en}.text assets corpus/english-text
    deps: [scripts/english/text.py, scripts/english/cleaning.py]
    outputs: [corpus/english-text]

  - name: english-context
    help: Teach the context model further. This takes hours, and can be resumed.
    script:
      - python -m spacy_structpred pretrain ${vars.text}
        --treebank corpus/english/treebank-train.spacy corpus/english/treebank-dev.spacy
        --from spacy_structpred --entities spacy_structpred --teacher ${vars.teacher}
        --teacher-words 5000000 --passes 9 -o trained/english.context
    deps: [corpus/english, corpus/english-text]
    outputs: [trained/english.context]

  - name: english-syntax
    help: Train the tagger and the parser.
    script:
      - ${vars.train} doc_segparser corpus/english/syntax-train.spacy
        corpus/english/syntax-dev.spacy -o trained/english-syntax --epochs 6
        --context trained/english.context --corpora.train.fold_epochs 3
    deps: [corpus/english, trained/english.context, configs/doc_segparser.cfg]
    outputs: [trained/english-syntax]

  - name: english-coref
    help: Train coreference in several ways.
    script:
      - ${vars.en}.affinities ${vars.text} ${vars.vectors}
      - ${vars.en}.hidden_mentions assets ${vars.text} corpus/english-partial
      - ${vars.en}.coref trained/english-coref corpus/english/coref-train.spacy
        corpus/english/coref-dev.spacy --epochs 7 --context trained/english.context
        --cache corpus/folds --partial corpus/english-partial --knowledge trained/english.knowledge
        --corpora.train.fold_epochs 3
    deps: [corpus/english, corpus/english-partial, trained/english.context,
      trained/english.knowledge, configs/latent_coref.cfg]
    outputs: [trained/english-coref]

  - name: english-bundle
    help: Bundle those, with a third of the earlier coreference. Add speakers and lemmas.
    script:
      - ${vars.en}.bundle trained/english-syntax ${vars.runs}/plain
        ${vars.runs}/sparse ${vars.runs}/violation ${vars.runs}/less-partial
        spacy_structpred spacy_structpred ${vars.bundle_dev} spacy_structpred/models/en
      - ${vars.en}.speakers assets
      - ${vars.en}.lemmas corpus/english/syntax-train.spacy '${vars.wordnet}'
        trained/english-lemmatizer
      - ${vars.add} trained/english-lemmatizer

  - name: english-punctuation
    help: Make the punctuator's text, and hold some speech back.
    script:
      - ${vars.fetch} upstream
      - ${vars.en}.punctuation assets '${vars.wordnet}' corpus/english-punctuation
    deps: [scripts/english/punctuation.py, scripts/english/text.py, scripts/english/cleaning.py]
    outputs: [corpus/english-punctuation]

  - name: english-punctuator
    help: Train and add the punctuator.
    script:
      - ${vars.train} perceptron_punctuator corpus/english-punctuation/train
        corpus/english-punctuation/dev --syntax spacy_structpred --context spacy_structpred
        --epochs 4 --components.perceptron_punctuator.step_damping 0 -o trained/english-punctuator
      - ${vars.add} trained/english-punctuator

  - name: english-detector
    help: Train and add the detector.
    script:
      - ${vars.en}.disfluency assets corpus/disfluency
      - ${vars.en}.disfluency_teacher assets ${vars.teacher} corpus/disfluency
      - ${vars.train} perceptron_disfluency corpus/disfluency/train corpus/disfluency/dev
        --context spacy_structpred --epochs 3 -o trained/english-detector
      - ${vars.add} trained/english-detector

  - name: english-entities
    help: Have a transformer label entities. This can be resumed.
    script:
      - ${vars.en}.entities ${vars.text} ${vars.recognizer_teacher}
        corpus/english-entities
    deps: [corpus/english-text, scripts/english/entities.py]
    outputs: [corpus/english-entities]

  - name: english-recognizer
    help: Train and add the entity recogniser.
    script:
      - ${vars.train} perceptron_ner corpus/english-entities/train corpus/english-entities/dev
        --context spacy_structpred --vectors ${vars.vectors} --epochs 5 -o trained/english-recognizer
      - ${vars.add} trained/english-recognizer

  - name: english-package
    help: Distil models/en_structpred.
    script:
      - ${vars.distill} en_core_web_trf ${vars.text} -o trained/en_structpred
        --teacher-words 2400000 --from spacy_structpred --passes 5
      - python -m scripts.packages trained/en_structpred models

  - name: german-text
    help: Clean the German text.
    script:
      - ${vars.fetch} upstream/dennlinger upstream/fbaierl upstream/COST
      - python -m scripts.german.text assets corpus/german-text

  - name: german-package
    help: Distil models/de_structpred.
    script:
      - ${vars.distill} de_core_news_lg corpus/german-text -o trained/de_structpred
        --width 128 --passes 6
      - python -m scripts.packages trained/de_structpred models

  - name: norwegian-context
    help: Divide NARC into a treebank and raw text, and teach a context model.
    script:
      - ${vars.fetch} upstream/tollefj
      - python -m scripts.norwegian_corpus assets corpus/norwegian
      - python -m spacy_structpred pretrain corpus/norwegian/text.txt --lang nb --passes 25
        --treebank ${vars.norwegian}
        --teacher ${vars.multilingual_teacher} -o trained/norwegian.context
    deps: [scripts/norwegian_corpus.py]
    outputs: [corpus/norwegian, trained/norwegian.context]

  - name: norwegian-compare
    help: Compare parsers without it and with it.
    script:
      - ${vars.train} doc_segparser ${vars.norwegian} -o trained/norwegian-plain --lang nb --epochs 10
      - ${vars.train} doc_segparser ${vars.norwegian}
        -o trained/norwegian --lang nb --epochs 10 --context trained/norwegian.context
      - ${vars.evaluate} trained/norwegian corpus/norwegian/dev.conllu --compare trained/norwegian-plain

  - name: compare-updates
    help: Six ways to update.
    script:
      - ${vars.fetch} UD_English-GUM OntoGUM
      - python -m experiments.compare_updates --epochs ${vars.update_epochs}
        --parser-words ${vars.update_parser_words} --coref-words ${vars.update_coref_words}

  - name: compare-oracles
    help: The five oracles.
    script:
      - ${vars.fetch} UD_Gothic UD_Hungarian UD_English-EWT
      - python -m experiments.compare_oracles --epochs ${vars.oracle_epochs} --words ${vars.oracle_words}

  - name: compare-segmenters
    help: Six ways to find sentences.
    script:
      - ${vars.fetch} UD_English-GUM UD_Gothic
      - python -m experiments.compare_segmenters --epochs ${vars.segmenter_epochs}

  - name: select-features
    help: Select coreference's templates.
    script:
      - ${vars.fetch} OntoGUM
      - python -m experiments.select_features latent_coref ontogum
        --pool experiments/coref_pool.json --rounds ${vars.selection_rounds}

  - name: compare-coref
    help: Local against non-local coreference.
    script:
      - ${vars.fetch} OntoGUM LitBank upstream/tollefj
      - python -m experiments.compare_coref

  - name: benchmark
    help: Parsing beside spaCy and UDPipe.
    script:
      - ${vars.fetch} UD_
      - ${vars.bench}.compare

  - name: benchmark-speed
    help: Speed beside spaCy and ONNX.
    script:
      - ${vars.fetch} UD_English OntoGUM upstream/revdot upstream/kfogel
      - ${vars.bench}.files
      - ${vars.bench}.speed
      - ${vars.bench}.kernels

  - name: benchmark-coref
    help: Pronouns, novels and quotes.
    script:
      - ${vars.fetch} OntoGUM LitBank upstream/dbamman upstream/google upstream/Priya upstream/uclanlp
      - ${vars.bench}.coreference

  - name: benchmark-words
    help: Lemmas, entities and the whole bundled pipeline.
    script:
      - ${vars.fetch} UD_ OntoGUM upstream/UniversalNER
      - ${vars.bench}.lemmas
      - ${vars.bench}.entities
      - ${vars.bench}.bundled

  - name: benchmark-distilled
    help: The packages beside their teachers.
    script:
      - ${vars.fetch} UD_ upstream/xashru upstream/25125334
      - ${vars.bench}.distilled

# An archive of each repository, and the MD5 of each file that fetching makes from it.
assets:
  - dest: assets/parts/UD_English-EWT.tar.gz
    url: ${vars.ud}/UD_English-EWT/tar.gz/r2.16
    gives:
      UD_English-EWT/en_ewt-ud-train.conllu: fa9865539033efcf99ea90f8b93d6646
      UD_English-EWT/en_ewt-ud-dev.conllu: cb1da95ff28a449cb9bc286c922e15e1
  - dest: assets/parts/UD_English-GUM.tar.gz
    url: ${vars.ud}/UD_English-GUM/tar.gz/r2.16
    gives:
      # Copies of this file differ in the order of their comments.
      UD_English-GUM/en_gum-ud-train.conllu: {sentences: 10224, words: 177410}
      UD_English-GUM/en_gum-ud-dev.conllu: be8234131a72c239704357f2a32f9739
  - dest: assets/parts/UD_Gothic-PROIEL.tar.gz
    url: ${vars.ud}/UD_Gothic-PROIEL/tar.gz/r2.16
    gives:
      UD_Gothic-PROIEL/got_proiel-ud-train.conllu: 7bf4b19f401ff0e600871334c11f4fb2
      UD_Gothic-PROIEL/got_proiel-ud-dev.conllu: 9bd2568e15549ff0a02fbc3e49a0829a
  - dest: assets/parts/UD_Hungarian-Szeged.tar.gz
    url: ${vars.ud}/UD_Hungarian-Szeged/tar.gz/r2.16
    gives:
      UD_Hungarian-Szeged/hu_szeged-ud-train.conllu: 1fd6bf5acbf7b7c2c4ba148511281d93
      UD_Hungarian-Szeged/hu_szeged-ud-dev.conllu: 20dec8040161de2f4a31416b91e24990
  - dest: assets/parts/UD_German-GSD.tar.gz
    url: ${vars.ud}/UD_German-GSD/tar.gz/r2.16
    gives:
      UD_German-GSD/de_gsd-ud-dev.conllu: 64f2a898f9a12c95cfbeb84f27d5fea3
  - dest: assets/parts/gum.tar.gz
    url: ${vars.gum_repository}/tar.gz/V11.1.0
    gives:
      OntoGUM/ontogum-train.conllu: 3f993a4d7a4cde6a59fce75bc879f30a
      OntoGUM/ontogum-dev.conllu: b214852c9219d5a7a956514fe2c80deb
  - dest: assets/parts/litbank.zip
    url: ${vars.litbank_archive}
    gives:
      LitBank/litbank-train.conll: 3f547d3817b5458e42e6a4adc61136e6
      LitBank/litbank-dev.conll: 9f7172a54333de2ce4905db75a625654
