#lang racket/base
;; Where one scene differs from another.

(require 2htdp/image
         (only-in mrlib/image-core render-image)
         (only-in racket/class new send)
         (only-in racket/draw bitmap-dc% make-bitmap the-color-database)
         racket/fixnum)

(provide plain-scene  ; string -> image
         changes)     ; image image (listof string) -> (listof (list y x length (or/c string 'null)))

(define WIDTH 800)
(define HEIGHT 600)
;; Channels this close are the same to the eye, and those this close are one named colour.
(define SAME 8)
(define ALIKE 40)
(define MOST-RUNS 20000)

(define (plain-scene colour)
  (rectangle WIDTH HEIGHT "solid" colour))

;; image -> bytes: four to a pixel, on white, as a window would show it
(define (pixels scene)
  (define context (new bitmap-dc% [bitmap (make-bitmap WIDTH HEIGHT)]))
  (define argb (make-bytes (* 4 WIDTH HEIGHT)))
  (send context clear)
  (render-image (clear-pinhole scene) context 0 0)
  (send context get-argb-pixels 0 0 WIDTH HEIGHT argb)
  argb)

(define (within? limit one at other other-at)
  (for/and ([channel (in-range 1 4)])
    (fx<= (fxabs (fx- (bytes-ref one (fx+ at channel)) (bytes-ref other (fx+ other-at channel)))) limit)))

;; The runs of pixels in `scene` that are not as in `base`, each with its colour if that is one of `names`.
(define (changes scene base names)
  (define-values (new old) (values (pixels scene) (pixels base)))
  (define swatches
    (for/list ([name names])
      (define colour (send the-color-database find-color name))
      (bytes 255 (send colour red) (send colour green) (send colour blue))))
  (define (kind x y)
    (define at (fx* 4 (fx+ x (fx* y WIDTH))))
    (if (or (fx= x WIDTH) (within? SAME new at old at))
        'same
        (for/first ([name (in-list names)] [swatch (in-list swatches)] #:when (within? ALIKE new at swatch 0))
          name)))
  (define runs '())
  (define count 0)
  (for ([y (in-range HEIGHT)] #:break (> count MOST-RUNS))
    (for/fold ([start 0] [current 'same] #:result (void)) ([x (in-range (add1 WIDTH))])
      (define next (kind x y))
      (unless (or (eq? next current) (eq? current 'same))
        (set! count (add1 count))
        (set! runs (cons (list y start (- x start) (or current 'null)) runs)))
      (values (if (eq? next current) start x) next)))
  (reverse runs))
