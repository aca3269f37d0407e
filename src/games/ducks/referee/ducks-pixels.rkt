#lang racket/base
;; Where one scene differs from another.

(require 2htdp/image
         (only-in ffi/unsafe memcpy)
         (only-in mrlib/image-core render-image)
         (only-in racket/class new send)
         (only-in racket/draw bitmap-dc% make-bitmap the-color-database)
         (only-in racket/draw/unsafe/cairo cairo_image_surface_get_data* cairo_surface_flush)
         racket/fixnum)

(provide plain-scene  ; string -> image
         changes)     ; image image (listof string) -> (listof (list y x length (or/c string 'null)))

(define WIDTH 800)
(define HEIGHT 600)
;; Channels this close are the same to the eye, and those this close are one named colour.
(define SAME 8)
(define ALIKE 40)
(define MOST-RUNS 20000)

;; The bytes in a row of pixels, and the place in a pixel of the first of its three colours.
(define ROW (* 4 WIDTH))
(define FIRST-COLOUR (if (system-big-endian?) 1 0))

(define (plain-scene colour)
  (rectangle WIDTH HEIGHT "solid" colour))

;; Making one takes longer than painting a scene. One whose painting was cut short is not used again.
(define spare-context #f)

;; image -> bytes: four to a pixel, on white, as a window would show it
;; They are copied as Cairo holds them, since `get-argb-pixels` takes far longer than the painting.
(define (pixels scene)
  (define context (or spare-context (new bitmap-dc% [bitmap (make-bitmap WIDTH HEIGHT)])))
  (define surface (send (send context get-bitmap) get-handle))
  (define copy (make-bytes (* ROW HEIGHT)))
  (set! spare-context #f)
  (send context clear)
  (render-image (clear-pinhole scene) context 0 0)
  (cairo_surface_flush surface)
  (memcpy copy (cairo_image_surface_get_data* surface) (bytes-length copy))
  (set! spare-context context)
  copy)

(define (within? limit one at other other-at)
  (for/and ([channel (in-range FIRST-COLOUR (fx+ FIRST-COLOUR 3))])
    (fx<= (fxabs (fx- (bytes-ref one (fx+ at channel)) (bytes-ref other (fx+ other-at channel)))) limit)))

;; The runs of pixels in `scene` that are not as in `base`, each with its colour if that is one of `names`.
(define (changes scene base names)
  (define-values (new old) (values (pixels scene) (pixels base)))
  (define swatches
    (for/list ([name names])
      (define colour (send the-color-database find-color name))
      (integer->integer-bytes (+ (* 65536 (send colour red)) (* 256 (send colour green)) (send colour blue)) 4 #f)))
  (define (kind x y)
    (define at (fx* 4 (fx+ x (fx* y WIDTH))))
    (if (or (fx= x WIDTH) (within? SAME new at old at))
        'same
        (for/first ([name (in-list names)] [swatch (in-list swatches)] #:when (within? ALIKE new at swatch 0))
          name)))
  (define runs '())
  (define count 0)
  (define (row image y) (subbytes image (* y ROW) (* (add1 y) ROW)))
  (for ([y (in-range HEIGHT)] #:break (> count MOST-RUNS) #:unless (bytes=? (row new y) (row old y)))
    (for/fold ([start 0] [current 'same] #:result (void)) ([x (in-range (add1 WIDTH))])
      (define next (kind x y))
      (unless (or (eq? next current) (eq? current 'same))
        (set! count (add1 count))
        (set! runs (cons (list y start (- x start) (or current 'null)) runs)))
      (values (if (eq? next current) start x) next)))
  (reverse runs))
