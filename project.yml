title: spacy-structpred
description: >
  Train, score and package pipelines on open corpora. Every workflow starts by fetching and
  verifying its data. To copy the data from a folder laid out like `assets/`, add
  `. --vars.mirror DIR`.

vars:
  mirror: ""
  ud: https://raw.githubusercontent.com/UniversalDependencies
  gum_repository: https://raw.githubusercontent.com/amir-zeldes/gum/V11.1.0
  litbank_archive: https://codeload.github.com/dbamman/litbank/zip/3e50db0ffc033d7ccbb94f4d88f6b99210328ed8
  github_archives: https://codeload.github.com
  # The script that fetches cannot see the runner's overrides, so every call hands it these.
  addresses: >-
    --mirror '${vars.mirror}' --ud '${vars.ud}' --gum_repository '${vars.gum_repository}'
    --litbank_archive '${vars.litbank_archive}' --github_archives '${vars.github_archives}'
  # What teaches the context models
  teacher: sentence-transformers/all-MiniLM-L12-v2
  entity_teacher: en_core_web_lg
  multilingual_teacher: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  # What labels the entity recogniser's text, and what its word classes come from
  recognizer_teacher: en_core_web_trf
  vectors: en_core_web_lg
  # WordNet 3.0's database files. Debian's package wordnet-base puts them here.
  wordnet: /usr/share/wordnet
  # The data of the scores in the bundle's meta
  bundle_dev: assets/OntoGUM/ontogum-dev.conllu
  # What the runs of english-coref share
  train_english_coref: >-
    python -m spacy_structpred train latent_coref corpus/english/coref-train.spacy
    corpus/english/coref-dev.spacy --epochs 10 --context trained/english.context
    --corpora.train.fold_epochs 3 --cache corpus/folds --partial corpus/english-partial
    --knowledge trained/english.knowledge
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

workflows:
  quick: [quick-fetch, quick-train, quick-evaluate]
  all: [fetch, convert, train, evaluate, package]
  coref: [fetch-coref, coref-ontogum, coref-gum, coref-litbank]
  coref-narc: [narc-corpus, narc-train, narc-evaluate]
  english:
    - english-corpus
    - english-text
    - english-partial
    - english-knowledge
    - english-context
    - english-syntax
    - english-coref
    - english-bundle
    - english-lemmatizer
    - english-punctuation
    - english-punctuator
    - english-entities
    - english-recognizer
  norwegian: [norwegian-corpus, norwegian-context, norwegian-compare]
  experiments: [compare-updates, compare-oracles, compare-segmenters, select-features, compare-coref]

commands:
  - name: fetch
    help: Download or copy the treebank, and verify it.
    script:
      - python -m scripts.fetch_assets ${vars.treebank} ${vars.addresses}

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
      - python -m scripts.fetch_assets UD_Gothic-PROIEL ${vars.addresses}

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
      - python -m scripts.fetch_assets OntoGUM UD_English-GUM LitBank ${vars.addresses}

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

  - name: narc-corpus
    help: Fetch NARC, a Norwegian corpus with coreference and trees, and join its documents.
    script:
      - python -m scripts.fetch_assets upstream/tollefj ${vars.addresses}
      - python -m scripts.narc assets corpus/narc
    deps: [scripts/narc.py]
    outputs: [corpus/narc]

  - name: narc-train
    help: Train a whole pipeline on it, with the default settings.
    script:
      - python -m spacy_structpred train latent_coref corpus/narc/train.conllu
        corpus/narc/dev.conllu -o trained/coref-narc --lang nb --cache corpus/folds
    deps: [corpus/narc, configs/latent_coref.cfg]
    outputs: [trained/coref-narc]

  - name: narc-evaluate
    help: Score that pipeline on the development set.
    script:
      - python -m spacy_structpred evaluate trained/coref-narc corpus/narc/dev.conllu
        -o metrics/coref-narc.json
    deps: [trained/coref-narc, corpus/narc]
    outputs: [metrics/coref-narc.json]

  - name: english-corpus
    help: Put together the data of the bundled pipeline.
    script:
      - python -m scripts.fetch_assets OntoGUM UD_English-EWT ${vars.addresses}
      - python -m scripts.english.corpus assets corpus/english
    deps: [scripts/english/corpus.py]
    outputs: [corpus/english]

  - name: english-text
    help: Clean the raw text of its context model, and hold some speech back for scoring.
    script:
      - python -m scripts.fetch_assets upstream ${vars.addresses}
      - python -m scripts.english.text assets corpus/english-text
    deps: [scripts/english/text.py, scripts/english/cleaning.py, scripts/repositories.py]
    outputs: [corpus/english-text]

  - name: english-partial
    help: Read TNE, LitBank and GAP as partial annotation of coreference.
    script:
      - python -m scripts.fetch_assets OntoGUM LitBank upstream/yanaiela upstream/dbamman
        upstream/google-research-datasets ${vars.addresses}
      - python -m scripts.english.partial assets corpus/english-partial
    deps:
      - scripts/english/partial.py
      - scripts/gap.py
      - scripts/litbank.py
      - scripts/marked_text.py
      - scripts/repositories.py
    outputs: [corpus/english-partial]

  - name: english-knowledge
    help: Collect what first names and WordNet's nouns say of gender, and of people and things.
    script:
      - python -m scripts.fetch_assets upstream/hackerb9 ${vars.addresses}
      - python -m scripts.english.knowledge assets '${vars.wordnet}' trained/english.knowledge
    deps: [scripts/english/knowledge.py, scripts/repositories.py]
    outputs: [trained/english.knowledge]

  - name: english-context
    help: Teach its context model. This takes hours, and goes on where it was stopped.
    script:
      - python -m spacy_structpred pretrain corpus/english-text/text
        --treebank corpus/english/treebank-train.spacy corpus/english/treebank-dev.spacy
        --teacher ${vars.teacher} --entities ${vars.entity_teacher} --passes 4
        -o trained/english.context
    deps: [corpus/english, corpus/english-text]
    outputs: [trained/english.context]

  - name: english-syntax
    help: Train its tagger and parser.
    script:
      - python -m spacy_structpred train doc_segparser corpus/english/syntax-train.spacy
        corpus/english/syntax-dev.spacy -o trained/english-syntax --epochs 6
        --context trained/english.context --corpora.train.fold_epochs 3
    deps: [corpus/english, trained/english.context, configs/doc_segparser.cfg]
    outputs: [trained/english-syntax]

  - name: english-coref
    help: Train its coreference in three ways. The mean of their weights is better than each.
    script:
      - ${vars.train_english_coref} -o trained/english-coref/plain
      - ${vars.train_english_coref} -o trained/english-coref/less-partial
        --components.latent_coref.missed_link_cost 1.5 --components.latent_coref.partial_share 0.25
      - ${vars.train_english_coref} -o trained/english-coref/wide-margin
        --components.latent_coref.missed_link_cost 1.5 --components.latent_coref.train_margin 2.0
        --components.latent_coref.piece_mentions 100 --components.latent_coref.feature_dropout 0.4
    deps:
      - corpus/english
      - corpus/english-partial
      - trained/english.context
      - trained/english.knowledge
      - configs/latent_coref.cfg
    outputs: [trained/english-coref]

  - name: english-bundle
    help: Write the bundled pipeline into the package.
    script:
      - python -m scripts.english.bundle trained/english-syntax trained/english-coref/plain
        trained/english-coref/less-partial trained/english-coref/wide-margin
        ${vars.bundle_dev} spacy_structpred/models/en
    deps: [trained/english-syntax, trained/english-coref]

  - name: english-lemmatizer
    help: Train the lemmatizer on the treebanks and WordNet, and add it to the pipeline.
    script:
      - python -m scripts.english.lemmas corpus/english/syntax-train.spacy '${vars.wordnet}'
        trained/english-lemmatizer
      - python -m scripts.english.bundle_component trained/english-lemmatizer ${vars.bundle_dev}

  - name: english-punctuation
    help: Make the edited text of its punctuator, and hold some speech back for scoring.
    script:
      - python -m scripts.fetch_assets upstream ${vars.addresses}
      - python -m scripts.english.punctuation assets '${vars.wordnet}' corpus/english-punctuation
    deps:
      - scripts/english/punctuation.py
      - scripts/english/text.py
      - scripts/english/cleaning.py
      - scripts/english/wordnet.py
    outputs: [corpus/english-punctuation]

  - name: english-punctuator
    help: Train the punctuator on the bundled pipeline's trees, and add it to the package.
    script:
      - python -m spacy_structpred train perceptron_punctuator corpus/english-punctuation/train
        corpus/english-punctuation/dev --syntax spacy_structpred --context spacy_structpred
        --epochs 4 --components.perceptron_punctuator.step_damping 0 -o trained/english-punctuator
      - python -m scripts.english.bundle_component trained/english-punctuator ${vars.bundle_dev}

  - name: english-entities
    help: Have a transformer label entities in excerpts of the raw text. It can be resumed.
    script:
      - python -m scripts.english.entities corpus/english-text/text ${vars.recognizer_teacher}
        corpus/english-entities
    deps: [corpus/english-text, scripts/english/entities.py, scripts/english/entity_excerpts.py]
    outputs: [corpus/english-entities]

  - name: english-recognizer
    help: Train the entity recogniser on them, and add it to the package.
    script:
      - python -m spacy_structpred train perceptron_ner corpus/english-entities/train
        corpus/english-entities/dev --context spacy_structpred --vectors ${vars.vectors}
        --epochs 5 -o trained/english-recognizer
      - python -m scripts.english.bundle_component trained/english-recognizer ${vars.bundle_dev}

  - name: norwegian-corpus
    help: Divide NARC into a small treebank and raw text.
    script:
      - python -m scripts.fetch_assets upstream/tollefj ${vars.addresses}
      - python -m scripts.norwegian_corpus assets corpus/norwegian
    deps: [scripts/norwegian_corpus.py]
    outputs: [corpus/norwegian]

  - name: norwegian-context
    help: Teach a context model from that text. There is little, so it takes many passes.
    script:
      - python -m spacy_structpred pretrain corpus/norwegian/text.txt --lang nb --passes 25
        --treebank corpus/norwegian/train.conllu corpus/norwegian/dev.conllu
        --teacher ${vars.multilingual_teacher} -o trained/norwegian.context
    deps: [corpus/norwegian]
    outputs: [trained/norwegian.context]

  - name: norwegian-compare
    help: Train and score a parser without the context model, and one with it.
    script:
      - python -m spacy_structpred train doc_segparser corpus/norwegian/train.conllu
        corpus/norwegian/dev.conllu -o trained/norwegian-plain --lang nb --epochs 10
      - python -m spacy_structpred train doc_segparser corpus/norwegian/train.conllu
        corpus/norwegian/dev.conllu -o trained/norwegian --lang nb --epochs 10
        --context trained/norwegian.context
      - python -m spacy_structpred evaluate trained/norwegian corpus/norwegian/dev.conllu
        --compare trained/norwegian-plain
    deps: [corpus/norwegian, trained/norwegian.context, configs/doc_segparser.cfg]

  - name: compare-updates
    help: Six ways to update, on whole documents.
    script:
      - python -m scripts.fetch_assets UD_English-GUM OntoGUM ${vars.addresses}
      - python -m experiments.compare_updates --epochs ${vars.update_epochs}
        --parser-words ${vars.update_parser_words} --coref-words ${vars.update_coref_words}

  - name: compare-oracles
    help: The five oracles, greedy and with a beam.
    script:
      - python -m scripts.fetch_assets UD_Gothic UD_Hungarian UD_English-EWT ${vars.addresses}
      - python -m experiments.compare_oracles --epochs ${vars.oracle_epochs}
        --words ${vars.oracle_words}

  - name: compare-segmenters
    help: Six ways to find sentences.
    script:
      - python -m scripts.fetch_assets UD_English-GUM UD_Gothic ${vars.addresses}
      - python -m experiments.compare_segmenters --epochs ${vars.segmenter_epochs}

  - name: select-features
    help: Select the templates of coreference.
    script:
      - python -m scripts.fetch_assets OntoGUM ${vars.addresses}
      - python -m experiments.select_features latent_coref ontogum
        --pool experiments/coref_pool.json --rounds ${vars.selection_rounds}

  - name: compare-coref
    help: Local against non-local coreference, and precision against recall.
    script:
      - python -m scripts.fetch_assets OntoGUM ${vars.addresses}
      - python -m experiments.compare_coref

  - name: benchmark
    help: Accuracy, speed and size beside spaCy's parser and UDPipe.
    script:
      - python -m scripts.fetch_assets UD_ ${vars.addresses}
      - python -m benchmarks.compare

  - name: benchmark-speed
    help: Every speed beside en_core_web_sm, and the context model beside ONNX Runtime.
    script:
      - python -m scripts.fetch_assets UD_English-GUM OntoGUM ${vars.addresses}
      - python -m benchmarks.speed
      - python -m benchmarks.kernels
  - name: benchmark-coref
    help: The bundled coreference on pronouns, gender pairs, whole novels and quotes.
    script:
      - python -m scripts.fetch_assets OntoGUM LitBank upstream/dbamman
        upstream/google-research-datasets ${vars.addresses}
      - python -m benchmarks.coreference

  - name: benchmark-words
    help: Lemmas beside UDPipe's, and entities and the whole pipeline beside en_core_web_sm.
    script:
      - python -m scripts.fetch_assets UD_ OntoGUM upstream/UniversalNER ${vars.addresses}
      - python -m benchmarks.lemmas
      - python -m benchmarks.entities
      - python -m benchmarks.bundled

# The commands that fetch join these from the assets in assets/parts.
joined_assets:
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
  - dest: assets/parts/litbank.zip
    url: ${vars.litbank_archive}
  # OntoGUM is published as a file for each document, in a repository that holds much else.
  - dest: assets/parts/splits.md
    url: ${vars.gum_repository}/splits.md
  - {dest: assets/parts/GUM_academic_art.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_art.conllu"}
  - {dest: assets/parts/GUM_academic_census.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_census.conllu"}
  - {dest: assets/parts/GUM_academic_economics.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_economics.conllu"}
  - {dest: assets/parts/GUM_academic_enjambment.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_enjambment.conllu"}
  - {dest: assets/parts/GUM_academic_epistemic.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_epistemic.conllu"}
  - {dest: assets/parts/GUM_academic_exposure.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_exposure.conllu"}
  - {dest: assets/parts/GUM_academic_games.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_games.conllu"}
  - {dest: assets/parts/GUM_academic_huh.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_huh.conllu"}
  - {dest: assets/parts/GUM_academic_implicature.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_implicature.conllu"}
  - {dest: assets/parts/GUM_academic_librarians.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_librarians.conllu"}
  - {dest: assets/parts/GUM_academic_lighting.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_lighting.conllu"}
  - {dest: assets/parts/GUM_academic_mutation.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_mutation.conllu"}
  - {dest: assets/parts/GUM_academic_replication.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_replication.conllu"}
  - {dest: assets/parts/GUM_academic_salinity.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_salinity.conllu"}
  - {dest: assets/parts/GUM_academic_theropod.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_theropod.conllu"}
  - {dest: assets/parts/GUM_academic_thrones.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_academic_thrones.conllu"}
  - {dest: assets/parts/GUM_bio_bernoulli.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_bernoulli.conllu"}
  - {dest: assets/parts/GUM_bio_byron.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_byron.conllu"}
  - {dest: assets/parts/GUM_bio_chao.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_chao.conllu"}
  - {dest: assets/parts/GUM_bio_emperor.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_emperor.conllu"}
  - {dest: assets/parts/GUM_bio_enfant.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_enfant.conllu"}
  - {dest: assets/parts/GUM_bio_fillmore.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_fillmore.conllu"}
  - {dest: assets/parts/GUM_bio_galois.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_galois.conllu"}
  - {dest: assets/parts/GUM_bio_goode.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_goode.conllu"}
  - {dest: assets/parts/GUM_bio_gordon.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_gordon.conllu"}
  - {dest: assets/parts/GUM_bio_hadid.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_hadid.conllu"}
  - {dest: assets/parts/GUM_bio_higuchi.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_higuchi.conllu"}
  - {dest: assets/parts/GUM_bio_holt.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_holt.conllu"}
  - {dest: assets/parts/GUM_bio_jerome.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_jerome.conllu"}
  - {dest: assets/parts/GUM_bio_marbles.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_marbles.conllu"}
  - {dest: assets/parts/GUM_bio_moreau.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_moreau.conllu"}
  - {dest: assets/parts/GUM_bio_nida.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_nida.conllu"}
  - {dest: assets/parts/GUM_bio_padalecki.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_padalecki.conllu"}
  - {dest: assets/parts/GUM_bio_theodorus.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_bio_theodorus.conllu"}
  - {dest: assets/parts/GUM_conversation_artist.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_artist.conllu"}
  - {dest: assets/parts/GUM_conversation_atoms.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_atoms.conllu"}
  - {dest: assets/parts/GUM_conversation_blacksmithing.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_blacksmithing.conllu"}
  - {dest: assets/parts/GUM_conversation_christmas.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_christmas.conllu"}
  - {dest: assets/parts/GUM_conversation_erasmus.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_erasmus.conllu"}
  - {dest: assets/parts/GUM_conversation_family.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_family.conllu"}
  - {dest: assets/parts/GUM_conversation_gossip.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_gossip.conllu"}
  - {dest: assets/parts/GUM_conversation_grounded.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_grounded.conllu"}
  - {dest: assets/parts/GUM_conversation_risk.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_risk.conllu"}
  - {dest: assets/parts/GUM_conversation_scientist.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_scientist.conllu"}
  - {dest: assets/parts/GUM_conversation_toys.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_toys.conllu"}
  - {dest: assets/parts/GUM_conversation_vet.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_vet.conllu"}
  - {dest: assets/parts/GUM_conversation_zero.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_conversation_zero.conllu"}
  - {dest: assets/parts/GUM_court_carpet.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_court_carpet.conllu"}
  - {dest: assets/parts/GUM_court_equality.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_court_equality.conllu"}
  - {dest: assets/parts/GUM_court_fire.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_court_fire.conllu"}
  - {dest: assets/parts/GUM_court_loan.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_court_loan.conllu"}
  - {dest: assets/parts/GUM_court_negligence.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_court_negligence.conllu"}
  - {dest: assets/parts/GUM_court_prince.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_court_prince.conllu"}
  - {dest: assets/parts/GUM_court_property.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_court_property.conllu"}
  - {dest: assets/parts/GUM_essay_distraction.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_essay_distraction.conllu"}
  - {dest: assets/parts/GUM_essay_dividends.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_essay_dividends.conllu"}
  - {dest: assets/parts/GUM_essay_evolved.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_essay_evolved.conllu"}
  - {dest: assets/parts/GUM_essay_food.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_essay_food.conllu"}
  - {dest: assets/parts/GUM_essay_ghost.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_essay_ghost.conllu"}
  - {dest: assets/parts/GUM_essay_sexlife.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_essay_sexlife.conllu"}
  - {dest: assets/parts/GUM_essay_tools.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_essay_tools.conllu"}
  - {dest: assets/parts/GUM_fiction_beast.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_beast.conllu"}
  - {dest: assets/parts/GUM_fiction_claus.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_claus.conllu"}
  - {dest: assets/parts/GUM_fiction_error.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_error.conllu"}
  - {dest: assets/parts/GUM_fiction_frankenstein.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_frankenstein.conllu"}
  - {dest: assets/parts/GUM_fiction_garden.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_garden.conllu"}
  - {dest: assets/parts/GUM_fiction_giants.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_giants.conllu"}
  - {dest: assets/parts/GUM_fiction_honour.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_honour.conllu"}
  - {dest: assets/parts/GUM_fiction_lunre.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_lunre.conllu"}
  - {dest: assets/parts/GUM_fiction_moon.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_moon.conllu"}
  - {dest: assets/parts/GUM_fiction_oversite.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_oversite.conllu"}
  - {dest: assets/parts/GUM_fiction_pag.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_pag.conllu"}
  - {dest: assets/parts/GUM_fiction_pixies.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_pixies.conllu"}
  - {dest: assets/parts/GUM_fiction_rose.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_rose.conllu"}
  - {dest: assets/parts/GUM_fiction_sneeze.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_sneeze.conllu"}
  - {dest: assets/parts/GUM_fiction_time.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_time.conllu"}
  - {dest: assets/parts/GUM_fiction_veronique.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_veronique.conllu"}
  - {dest: assets/parts/GUM_fiction_wedding.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_fiction_wedding.conllu"}
  - {dest: assets/parts/GUM_interview_ants.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_ants.conllu"}
  - {dest: assets/parts/GUM_interview_brotherhood.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_brotherhood.conllu"}
  - {dest: assets/parts/GUM_interview_chomsky.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_chomsky.conllu"}
  - {dest: assets/parts/GUM_interview_cocktail.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_cocktail.conllu"}
  - {dest: assets/parts/GUM_interview_cyclone.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_cyclone.conllu"}
  - {dest: assets/parts/GUM_interview_daly.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_daly.conllu"}
  - {dest: assets/parts/GUM_interview_dungeon.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_dungeon.conllu"}
  - {dest: assets/parts/GUM_interview_gaming.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_gaming.conllu"}
  - {dest: assets/parts/GUM_interview_herrick.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_herrick.conllu"}
  - {dest: assets/parts/GUM_interview_licen.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_licen.conllu"}
  - {dest: assets/parts/GUM_interview_mcguire.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_mcguire.conllu"}
  - {dest: assets/parts/GUM_interview_mckenzie.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_mckenzie.conllu"}
  - {dest: assets/parts/GUM_interview_messina.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_messina.conllu"}
  - {dest: assets/parts/GUM_interview_onion.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_onion.conllu"}
  - {dest: assets/parts/GUM_interview_peres.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_peres.conllu"}
  - {dest: assets/parts/GUM_interview_shalev.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_shalev.conllu"}
  - {dest: assets/parts/GUM_interview_stardust.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_interview_stardust.conllu"}
  - {dest: assets/parts/GUM_letter_arendt.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_arendt.conllu"}
  - {dest: assets/parts/GUM_letter_conference.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_conference.conllu"}
  - {dest: assets/parts/GUM_letter_flood.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_flood.conllu"}
  - {dest: assets/parts/GUM_letter_gorbachev.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_gorbachev.conllu"}
  - {dest: assets/parts/GUM_letter_marcie.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_marcie.conllu"}
  - {dest: assets/parts/GUM_letter_marcie2.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_marcie2.conllu"}
  - {dest: assets/parts/GUM_letter_marcie3.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_marcie3.conllu"}
  - {dest: assets/parts/GUM_letter_roomers.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_roomers.conllu"}
  - {dest: assets/parts/GUM_letter_wiki.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_wiki.conllu"}
  - {dest: assets/parts/GUM_letter_zora.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_letter_zora.conllu"}
  - {dest: assets/parts/GUM_news_afghan.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_afghan.conllu"}
  - {dest: assets/parts/GUM_news_asylum.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_asylum.conllu"}
  - {dest: assets/parts/GUM_news_clock.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_clock.conllu"}
  - {dest: assets/parts/GUM_news_crane.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_crane.conllu"}
  - {dest: assets/parts/GUM_news_defector.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_defector.conllu"}
  - {dest: assets/parts/GUM_news_election.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_election.conllu"}
  - {dest: assets/parts/GUM_news_expo.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_expo.conllu"}
  - {dest: assets/parts/GUM_news_flag.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_flag.conllu"}
  - {dest: assets/parts/GUM_news_hackers.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_hackers.conllu"}
  - {dest: assets/parts/GUM_news_homeopathic.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_homeopathic.conllu"}
  - {dest: assets/parts/GUM_news_ie9.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_ie9.conllu"}
  - {dest: assets/parts/GUM_news_imprisoned.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_imprisoned.conllu"}
  - {dest: assets/parts/GUM_news_iodine.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_iodine.conllu"}
  - {dest: assets/parts/GUM_news_korea.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_korea.conllu"}
  - {dest: assets/parts/GUM_news_lanterns.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_lanterns.conllu"}
  - {dest: assets/parts/GUM_news_questionnaire.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_questionnaire.conllu"}
  - {dest: assets/parts/GUM_news_soccer.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_soccer.conllu"}
  - {dest: assets/parts/GUM_news_stampede.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_stampede.conllu"}
  - {dest: assets/parts/GUM_news_taxes.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_taxes.conllu"}
  - {dest: assets/parts/GUM_news_warhol.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_warhol.conllu"}
  - {dest: assets/parts/GUM_news_warming.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_warming.conllu"}
  - {dest: assets/parts/GUM_news_worship.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_news_worship.conllu"}
  - {dest: assets/parts/GUM_podcast_addiction.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_podcast_addiction.conllu"}
  - {dest: assets/parts/GUM_podcast_bangladesh.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_podcast_bangladesh.conllu"}
  - {dest: assets/parts/GUM_podcast_brave.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_podcast_brave.conllu"}
  - {dest: assets/parts/GUM_podcast_collaboration.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_podcast_collaboration.conllu"}
  - {dest: assets/parts/GUM_podcast_llms.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_podcast_llms.conllu"}
  - {dest: assets/parts/GUM_podcast_movie.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_podcast_movie.conllu"}
  - {dest: assets/parts/GUM_podcast_pandemic.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_podcast_pandemic.conllu"}
  - {dest: assets/parts/GUM_podcast_wrestling.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_podcast_wrestling.conllu"}
  - {dest: assets/parts/GUM_speech_albania.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_albania.conllu"}
  - {dest: assets/parts/GUM_speech_data.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_data.conllu"}
  - {dest: assets/parts/GUM_speech_destiny.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_destiny.conllu"}
  - {dest: assets/parts/GUM_speech_floyd.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_floyd.conllu"}
  - {dest: assets/parts/GUM_speech_humanitarian.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_humanitarian.conllu"}
  - {dest: assets/parts/GUM_speech_impeachment.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_impeachment.conllu"}
  - {dest: assets/parts/GUM_speech_inauguration.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_inauguration.conllu"}
  - {dest: assets/parts/GUM_speech_maiden.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_maiden.conllu"}
  - {dest: assets/parts/GUM_speech_nixon.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_nixon.conllu"}
  - {dest: assets/parts/GUM_speech_remarks.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_remarks.conllu"}
  - {dest: assets/parts/GUM_speech_school.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_school.conllu"}
  - {dest: assets/parts/GUM_speech_telescope.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_telescope.conllu"}
  - {dest: assets/parts/GUM_speech_trump.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_speech_trump.conllu"}
  - {dest: assets/parts/GUM_textbook_alamo.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_alamo.conllu"}
  - {dest: assets/parts/GUM_textbook_anthropology.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_anthropology.conllu"}
  - {dest: assets/parts/GUM_textbook_artwork.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_artwork.conllu"}
  - {dest: assets/parts/GUM_textbook_cognition.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_cognition.conllu"}
  - {dest: assets/parts/GUM_textbook_entrepreneurship.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_entrepreneurship.conllu"}
  - {dest: assets/parts/GUM_textbook_evoethics.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_evoethics.conllu"}
  - {dest: assets/parts/GUM_textbook_governments.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_governments.conllu"}
  - {dest: assets/parts/GUM_textbook_grit.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_grit.conllu"}
  - {dest: assets/parts/GUM_textbook_history.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_history.conllu"}
  - {dest: assets/parts/GUM_textbook_labor.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_labor.conllu"}
  - {dest: assets/parts/GUM_textbook_sociology.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_sociology.conllu"}
  - {dest: assets/parts/GUM_textbook_spacetime.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_spacetime.conllu"}
  - {dest: assets/parts/GUM_textbook_stats.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_textbook_stats.conllu"}
  - {dest: assets/parts/GUM_vlog_appearance.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_appearance.conllu"}
  - {dest: assets/parts/GUM_vlog_college.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_college.conllu"}
  - {dest: assets/parts/GUM_vlog_covid.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_covid.conllu"}
  - {dest: assets/parts/GUM_vlog_exams.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_exams.conllu"}
  - {dest: assets/parts/GUM_vlog_hair.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_hair.conllu"}
  - {dest: assets/parts/GUM_vlog_hiking.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_hiking.conllu"}
  - {dest: assets/parts/GUM_vlog_lipstick.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_lipstick.conllu"}
  - {dest: assets/parts/GUM_vlog_mermaid.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_mermaid.conllu"}
  - {dest: assets/parts/GUM_vlog_pizzeria.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_pizzeria.conllu"}
  - {dest: assets/parts/GUM_vlog_portland.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_portland.conllu"}
  - {dest: assets/parts/GUM_vlog_pregnant.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_pregnant.conllu"}
  - {dest: assets/parts/GUM_vlog_radiology.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_radiology.conllu"}
  - {dest: assets/parts/GUM_vlog_wine.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_vlog_wine.conllu"}
  - {dest: assets/parts/GUM_voyage_athens.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_athens.conllu"}
  - {dest: assets/parts/GUM_voyage_chatham.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_chatham.conllu"}
  - {dest: assets/parts/GUM_voyage_cleveland.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_cleveland.conllu"}
  - {dest: assets/parts/GUM_voyage_coron.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_coron.conllu"}
  - {dest: assets/parts/GUM_voyage_cuba.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_cuba.conllu"}
  - {dest: assets/parts/GUM_voyage_fortlee.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_fortlee.conllu"}
  - {dest: assets/parts/GUM_voyage_guadeloupe.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_guadeloupe.conllu"}
  - {dest: assets/parts/GUM_voyage_isfahan.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_isfahan.conllu"}
  - {dest: assets/parts/GUM_voyage_lodz.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_lodz.conllu"}
  - {dest: assets/parts/GUM_voyage_merida.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_merida.conllu"}
  - {dest: assets/parts/GUM_voyage_phoenix.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_phoenix.conllu"}
  - {dest: assets/parts/GUM_voyage_socotra.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_socotra.conllu"}
  - {dest: assets/parts/GUM_voyage_sydfynske.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_sydfynske.conllu"}
  - {dest: assets/parts/GUM_voyage_thailand.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_thailand.conllu"}
  - {dest: assets/parts/GUM_voyage_tulsa.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_tulsa.conllu"}
  - {dest: assets/parts/GUM_voyage_york.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_voyage_york.conllu"}
  - {dest: assets/parts/GUM_whow_arrogant.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_arrogant.conllu"}
  - {dest: assets/parts/GUM_whow_ballet.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_ballet.conllu"}
  - {dest: assets/parts/GUM_whow_basil.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_basil.conllu"}
  - {dest: assets/parts/GUM_whow_chicken.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_chicken.conllu"}
  - {dest: assets/parts/GUM_whow_cupcakes.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_cupcakes.conllu"}
  - {dest: assets/parts/GUM_whow_elevator.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_elevator.conllu"}
  - {dest: assets/parts/GUM_whow_flirt.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_flirt.conllu"}
  - {dest: assets/parts/GUM_whow_glowstick.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_glowstick.conllu"}
  - {dest: assets/parts/GUM_whow_joke.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_joke.conllu"}
  - {dest: assets/parts/GUM_whow_languages.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_languages.conllu"}
  - {dest: assets/parts/GUM_whow_overalls.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_overalls.conllu"}
  - {dest: assets/parts/GUM_whow_packing.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_packing.conllu"}
  - {dest: assets/parts/GUM_whow_parachute.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_parachute.conllu"}
  - {dest: assets/parts/GUM_whow_procrastinating.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_procrastinating.conllu"}
  - {dest: assets/parts/GUM_whow_quidditch.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_quidditch.conllu"}
  - {dest: assets/parts/GUM_whow_quinoa.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_quinoa.conllu"}
  - {dest: assets/parts/GUM_whow_skittles.conllu, url: "${vars.gum_repository}/coref/ontogum/conllu/GUM_whow_skittles.conllu"}
