#lang racket/base
;; Reading a file as DrRacket would: text or WXME, with a header or without.

(require (only-in racket/class get-field is-a?) racket/port "dots.rkt")

(provide source-text  ; path -> string, with a dot for each picture
         has-dots?    ; path -> boolean: whether its code has a lone dot
         header-of    ; path -> (or/c jsexpr #f): the "language" that the file names, and on what "line"
         reading-as   ; path symbol boolean -> syntax: the module that a file without a header is in that language
         readings)    ; path boolean -> (listof (-> syntax)): each module that the file may be, likeliest first

;; Whether lone dots are being read as pictures.
(define dots? (make-parameter #f))

;; path -> bytes, without a byte order mark, and with LF line ends unless it is WXME
(define (contents path)
  (define raw (call-with-input-file path port->bytes))
  (define plain
    (cond
      [(regexp-match? #rx#"^\377\376" raw) (from-utf-16 raw #f)]
      [(regexp-match? #rx#"^\376\377" raw) (from-utf-16 raw #t)]
      [else (regexp-replace #rx#"^\357\273\277" raw #"")]))
  (if (wxme? plain) plain (regexp-replace* #rx#"\r\n?" plain #"\n")))

(define (from-utf-16 raw big-endian?)
  (string->bytes/utf-8
   (list->string
    (for/list ([at (in-range 2 (sub1 (bytes-length raw)) 2)])
      (define unit (integer-bytes->integer raw #f big-endian? at (+ at 2)))
      (if (<= #xD800 unit #xDFFF) #\? (integer->char unit))))))

(define (wxme? bytes)
  (regexp-match? #rx#"^(#reader[(]lib\"read[.]ss\"\"wxme\"[)])?WXME01" bytes))

;; The library is loaded only for a file that needs it.
(define (decode how bytes . options)
  (parameterize ([(dynamic-require 'wxme 'unknown-extensions-skip-enabled) #t])
    (apply (dynamic-require 'wxme how) (open-input-bytes bytes) #t options)))

;; Without a display, a pasted picture of the older `htdp/image` is decoded as bare pixels.
(define (as-picture snip)
  (define (from-library name) (dynamic-require 'mrlib/cache-image-snip name))
  (if (is-a? snip (dynamic-require 'wxme/cache-image 'cache-image%))
      ((from-library 'argb->cache-image-snip)
       ((from-library 'make-argb) (get-field argb snip) (get-field width snip) (get-field height snip))
       (get-field pin-x snip)
       (get-field pin-y snip))
      snip))

(define (source-text path)
  (define bytes (contents path))
  (if (wxme? bytes)
      (with-handlers ([exn:fail? (λ (_) "")]) (port->string (decode 'wxme-port->text-port bytes)))
      (bytes->string/utf-8 bytes #\?)))

(define (has-dots? path)
  (define bytes (contents path))
  (not (or (wxme? bytes) (equal? bytes (mark-dots bytes)))))

(define (open-source path)
  (define bytes (if (dots?) (mark-dots (contents path)) (contents path)))
  (define port (if (wxme? bytes) (decode 'wxme-port->port bytes as-picture) (open-input-bytes bytes path)))
  (port-count-lines! port)
  port)

(define (readings path as-pictures?)
  (for/list ([read (parameterize ([dots? as-pictures?]) (modules path))])
    (if as-pictures? (λ () (restore-pairs (parameterize ([dots? #t]) (read)))) read)))

(define (reading-as path language as-pictures?)
  ((if as-pictures? restore-pairs values) (parameterize ([dots? as-pictures?]) (guess path language))))

;; The text is searched instead of read, so that a file with a slip in it still has its header.
(define (header-of path)
  (define text (source-text path))
  (define start (code-start text))
  (define found (regexp-match HEADER text start))
  (and found
       (hasheq 'language (findf values (cdr found))
               'line (add1 (length (regexp-match-positions* #rx"\n" text 0 start))))))

(define HEADER
  (pregexp (string-append "^(?:#lang +(?:s-exp +|at-exp +)?([^\\s;]+)|#!([^\\s;]+)"
                          "|#reader\\s*[(]lib\\s+\"([^\"]+)\"|#reader\\s*([^\\s()]+)"
                          "|[(]module\\s+\\S+\\s+(?:[(]lib\\s+\")?([^\\s()\"]+))")))

;; string -> natural: the place of the first thing that is no comment
(define (code-start text)
  (define port (open-input-string text))
  (port-count-lines! port)
  (let skip ()
    (cond
      [(regexp-try-match #px"^(?:\\s+|;[^\n]*|#![ /][^\n]*)" port) (skip)]
      [(regexp-try-match #rx"^#[|]" port) (skip-block-comment port) (skip)]
      [(regexp-try-match #rx"^#;" port) (with-handlers ([exn:fail? void]) (read port)) (skip)]
      [else (let-values ([(_line _column position) (port-next-location port)]) (sub1 position))])))

(define (skip-block-comment port)
  (when (equal? (regexp-match #rx"#[|]|[|]#" port) '(#"#|"))
    (skip-block-comment port)
    (skip-block-comment port)))

(define (modules path)
  (define first-form
    (with-handlers ([(λ (raised) (and (exn:fail:contract? raised) (wxme? (contents path))))
                     (λ (raised) (error 'WXME "cannot decode a picture or box: ~a" (exn-message raised)))])
      (parameterize ([read-accept-reader #t] [read-accept-lang #t])
        (read-syntax path (open-source path)))))
  (syntax-case first-form ()
    [(head . rest)
     (eq? (syntax-e #'head) 'module)
     (list (λ () (datum->syntax #f (cons #'module #'rest) first-form)))]
    [_ (guesses path)]))

;; Intermediate Student with lambda runs nearly all that the levels below it do. A
;; beginner may have defined a name that it has, such as `filter`.
(define (guesses path)
  (for/list ([language '(lang/htdp-intermediate-lambda lang/htdp-advanced lang/htdp-beginner-abbr racket)])
    (λ () (guess path language))))

(define (guess path language)
  (define text (regexp-replace* #rx";[^\n]*" (source-text path) ""))
  (define (mentions? pattern) (regexp-match? pattern text))
  ;; The header that is missing may have named teachpacks.
  (define teachpacks
    (append (if (mentions? #px"htdp/image|image\\.(ss|rkt)|picturing-programs") '() '(2htdp/image))
            (if (and (mentions? #px"big-bang|key=\\?|mouse=\\?|\\(animate\\s")
                     (not (mentions? #px"htdp/universe|universe\\.(ss|rkt)")))
                '(2htdp/universe)
                '())
            (if (mentions? #px"\\((read|write)-(file|lines|words)\\s+[\"A-Z]") '(2htdp/batch-io) '())))
  (define is-racket? (eq? language 'racket))
  (define forms
    (parameterize ([read-decimal-as-inexact is-racket?])
      (port->list (λ (port) (read-syntax path port)) (open-source path))))
  (define libraries (append teachpacks (if is-racket? '(lang/posn test-engine/racket-tests) '())))
  (define requires (for/list ([library libraries]) `(require ,library)))
  (datum->syntax #f `(,#'module submission ,language (#%module-begin ,@requires ,@forms))))
